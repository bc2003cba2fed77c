"""From people's files to a kit in memory."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import TeamFacts
from kitgen.game.rules import POSITIONS
from kitgen.game.text.messages import option
from kitgen.model.fitting.fit import fit_kit, too_few
from kitgen.model.fitting.league_type import LONGEST, SHORTEST, infer_rules, minutes_a_game
from kitgen.sim import compiled
from kitgen.stats.files.sheets import Source, Sources, file_name, name_with_folder
from kitgen.stats.linking import teams_called
from kitgen.stats.season_files import link_season, read_season
from kitgen.store.rules_file import RulesFile, load_rules

FEWEST_TEAMS_TO_GO_ON = 4  # a league this large is built without a team that is short of players


def fit_files(
    players: Sources,
    *,
    rules: str | Path | None = None,
    games: Sources | None = None,
    teams: Source | None = None,
    printed: Sequence[str] = (),
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    encoding: str | None = None,
    strict: bool = False,
) -> tuple[Kit, list[str]]:
    """The kit, and what its maker should be told. Nothing is written.

    Results and teams files may be among the `players`. With `strict`, one impossible row refuses its file.
    """
    files = read_season(
        players,
        games=games,
        teams=teams,
        season=season,
        columns=columns,
        basis=basis,
        encoding=encoding,
        strict=strict,
    )
    notes, names = list(files.warnings), ", ".join(map(file_name, files.sources.players))
    rules_file = choose_rules(rules, files.entries, [*files.sources.players, *files.sources.results], notes)
    full_length = SHORTEST <= minutes_a_game(files.entries) / rules_file.rules.minutes <= LONGEST
    linked = link_season(files, rules=rules_file.rules.name, full_length=full_length)
    notes += linked.notes
    chosen = tuple(dict.fromkeys(_team_name(name, linked.facts, names) for name in printed))
    entries = _playable(files.entries, chosen, names, notes)

    kit = fit_kit(
        entries, rules_file, results=linked.results, facts=linked.facts, seed=seed, progress=progress
    )
    year = str(linked.year or "")
    dated = tuple(team if team.generated else replace(team, season=year) for team in kit.teams)
    return replace(kit, title=files.players.season, printed=chosen, teams=dated), notes + _about(kit)


def choose_rules(
    rules: str | Path | None, entries: Sequence[Entry], sources: Sequence[Source], notes: list[str]
) -> RulesFile:
    """The rules that were asked for, or else those inferred, with a note that says so."""
    if rules is None:
        rules_file, reason = infer_rules(entries, " ".join(map(name_with_folder, sources)))
        notes.append(
            f"Using {rules_file.rules.name} rules, since {reason}. To change them, use "
            + option("rules")
            + "."
        )
    else:
        rules_file = load_rules(rules)
    minutes, length = minutes_a_game(entries), rules_file.rules.minutes
    if minutes and not 0.9 * length <= minutes <= LONGEST * length:
        notes.append(
            f"A team's minutes fill {minutes:.0f} a game, and under these rules a game has {length}, "
            "so scores were scaled to fit. That is right if the file lists part of a team, or more than one. "
            "If not, use other " + option("rules") + "."
        )
    return rules_file


def _team_name(name: str, facts: Sequence[TeamFacts], files: str) -> str:
    found = teams_called(name, facts)
    if len(found) != 1:
        known = found or [spelling for each in facts for spelling in (each.name, each.full_name) if spelling]
        raise InputError(f'{files} has no team "{name}". {suggest(name, known)}')
    return found[0]


def _playable(entries: Sequence[Entry], chosen: Sequence[str], files: str, notes: list[str]) -> list[Entry]:
    sizes = Counter(entry.team for entry in entries)
    short = [team for team, size in sizes.items() if size < POSITIONS]
    problems = [
        f"{files}: {too_few(team, [each for each in entries if each.team == team])}" for team in short
    ]
    if short and (len(sizes) - len(short) < FEWEST_TEAMS_TO_GO_ON or set(short) & set(chosen)):
        raise InputError(*problems)
    notes += [problem + " It was left out of the kit." for problem in problems]
    return [entry for entry in entries if entry.team not in short]


def _about(kit: Kit) -> list[str]:
    notes = [
        f'There is only one team, so "{team.name}" was made for it to play.'
        for team in kit.teams
        if team.generated
    ]
    if any(team.defense_estimated for team in kit.teams):
        notes.append(
            "Defense is estimated from the players' own lines, and marked so. "
            + (
                "The results cover too little of some teams' seasons to replace it."
                if kit.results
                else "For the real thing, give results with "
                + option("games")
                + " or points allowed with "
                + option("teams")
                + "."
            )
        )
    return notes + compiled.engine_notes()
