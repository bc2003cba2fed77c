"""From people's files to a kit in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.line import Entry, by_team
from kitgen.game.messages import option
from kitgen.game.naming import meant
from kitgen.game.progress import Progress, quietly
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Team
from kitgen.game.words import counted
from kitgen.model.fitting.fit import fit_kit, too_few
from kitgen.model.fitting.league_type import LONGEST, SHORTEST, infer_rules, minutes_a_game
from kitgen.sim import compiled
from kitgen.stats.inputs import AS_USUAL, ReadOptions, Source, Sources, name_with_folder
from kitgen.stats.log import Reading, cites_rows, command
from kitgen.stats.season_files import SeasonFiles
from kitgen.store.rules_file import RulesFile, load_rules

FEWEST_TEAMS_TO_GO_ON = 4  # a league this large is built without a team that is short of players
MOST_SLIPS_SHOWN = 2


@dataclass(frozen=True)
class Fitted:
    """A kit, and what its maker may be told."""

    kit: Kit
    summary: str  # one line of what was read
    doubts: list[str]  # what needs the user
    notes: list[str]  # all the rest


def fit_files(
    players: Sources,
    options: ReadOptions = AS_USUAL,
    *,
    rules: str | Path | None = None,
    games: Sources | None = None,
    teams: Source | None = None,
    printed: Sequence[str] = (),
    seed: int = 0,
    progress: Progress = quietly,
) -> Fitted:
    """Read a season and fit a kit to it. Results and teams files may be among the `players`."""
    files = SeasonFiles(players, options, games=games, teams=teams, progress=progress)
    files.refuse_unless_teams()
    doubts: list[str] = []
    if files.named and not rules:
        rules = files.named.league
    rules_file = choose_rules(rules, files.entries, [*files.players, *files.results], doubts)
    full_length = SHORTEST <= minutes_a_game(files.entries) / rules_file.rules.minutes <= LONGEST
    reading = files.linked(rules_file.rules.name, full_length)

    label = ", ".join(file.name for file in files.players)
    known = [(each.name, *each.other_names, each.full_name or each.name) for each in reading.teams]
    chosen = tuple(dict.fromkeys(known[meant(name, known, label, "team")][0] for name in printed))
    entries = _playable(files.entries, chosen, label, doubts)
    kit = fit_kit(
        entries, rules_file, results=reading.games, facts=reading.teams, seed=seed, progress=progress
    )
    kit = replace(
        kit,
        title=files.named.title if files.named else reading.season,
        credit=reading.credit,
        printed=chosen,
        teams=tuple(team if team.generated else _described(team, reading) for team in kit.teams),
    )
    doubts = [*_doubts(reading, files), *doubts, *_about(kit)]
    notes = [note for note in reading.notes if note not in doubts]
    return Fitted(kit, _summary(entries, reading), doubts, notes)


def choose_rules(
    rules: str | Path | None, entries: Sequence[Entry], sources: Sequence[Source], doubts: list[str]
) -> RulesFile:
    """Load the rules that were asked for, or else infer them. A guess, or a poor fit, adds to `doubts`."""
    if rules is None:
        rules_file, reason = infer_rules(entries, " ".join(map(name_with_folder, sources)))
        doubts.append(
            f"Using {rules_file.rules.name} rules, since {reason}. To change them, use "
            + option("rules")
            + "."
        )
    else:
        rules_file = load_rules(rules)
    minutes, length = minutes_a_game(entries), rules_file.rules.minutes
    if minutes and not 0.9 * length <= minutes <= LONGEST * length:
        doubts.append(
            f"A team's minutes fill {minutes:.0f} a game, and under these rules a game has {length}, "
            "so scores were scaled to fit. That is right if the file lists part of a team, or more than one. "
            "If not, use other " + option("rules") + "."
        )
    return rules_file


def _playable(entries: Sequence[Entry], chosen: Sequence[str], label: str, doubts: list[str]) -> list[Entry]:
    rosters = by_team(entries)
    short = [team for team, roster in rosters.items() if len(roster) < POSITIONS]
    problems = [f"{label}: {too_few(team, rosters[team])}" for team in short]
    if short and (len(rosters) - len(short) < FEWEST_TEAMS_TO_GO_ON or set(short) & set(chosen)):
        raise InputError(*problems)
    doubts += [problem + " It was left out of the kit." for problem in problems]
    return [entry for entry in entries if entry.team not in short]


def _described(team: Team, reading: Reading) -> Team:
    """Give a team its year, and the other names by which every command can then find it."""
    (facts,) = (each for each in reading.teams if each.name == team.name)
    others = tuple(name for name in facts.other_names if name and name not in (team.name, team.full_name))
    return replace(team, season=str(reading.year or ""), other_names=others)


def _summary(entries: Sequence[Entry], reading: Reading) -> str:
    told = f"Read {counted(len(entries), 'player')} on {counted(len(by_team(entries)), 'team')}"
    if played := sum(game.played for game in reading.games):
        told += f" and {counted(played, 'game')}"
    return f"{told}, from {reading.year}." if reading.year else f"{told}."


def _doubts(reading: Reading, files: SeasonFiles) -> list[str]:
    """Choose the warnings that need the user. Many slips in rows, or any in a download, get one line."""
    downloads = tuple(file.name for file in files.players + files.results if files.named)
    slips = [each for each in reading.warnings if cites_rows(each) or each.startswith(downloads)]
    if len(slips) <= MOST_SLIPS_SHOWN and not (slips and files.named):
        return list(reading.warnings)
    told = "Some rows were mended or left out: " + command("inspect") + " lists them."
    return [*(each for each in reading.warnings if each not in slips), told]


def _about(kit: Kit) -> list[str]:
    notes = [
        f'There is only one team, so "{team.name}" was made for it to play.'
        for team in kit.teams
        if team.generated
    ]
    if any(team.defense_estimated for team in kit.teams):
        if kit.results:
            notes.append("Defense is estimated for teams whose results cover too little of their seasons.")
        else:
            notes.append(
                "Defense is estimated. For the real thing, give results with "
                + option("games")
                + " or points allowed with "
                + option("teams")
                + "."
            )
    return notes + compiled.engine_notes()
