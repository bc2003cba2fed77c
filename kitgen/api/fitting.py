"""From people's files to a kit in memory."""

import difflib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, TeamFacts
from kitgen.game.rules import POSITIONS
from kitgen.model.fitting.fit import fit_kit, too_few
from kitgen.model.fitting.league_type import LONGEST, infer_rules, minutes_a_game
from kitgen.sim import compiled
from kitgen.stats.files.sheets import Source, Upload
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import read_games
from kitgen.stats.teams import read_teams
from kitgen.store.rules_file import RulesFile, load_rules

NEAR_NAME = 0.85
SHORT_NAME = 4  # letters: in an abbreviation, one letter's difference is near
FEWEST_TEAMS_TO_GO_ON = 4  # a league this large is built without a team that is short of players


def fit_files(
    players: Source | Sequence[Source],
    *,
    rules: str | Path | None = None,
    games: Source | None = None,
    teams: Source | None = None,
    printed: Sequence[str] = (),
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    encoding: str | None = None,
) -> tuple[Kit, list[str]]:
    """The kit, and what its maker should be told. Nothing is written."""
    sources = [players] if isinstance(players, str | Path | Upload) else list(players)
    reading = read_players(sources, season=season, columns=columns, basis=basis, encoding=encoding)
    notes = list(reading.warnings)
    names = list(dict.fromkeys(entry.team for entry in reading.entries))
    files = ", ".join(file_name(source) for source in sources)

    results: Sequence[Game] = ()
    facts: Sequence[TeamFacts] = ()
    if games is not None:
        played = read_games(games, encoding=encoding)
        results = _one_season(played.games, season or reading.season, file_name(games))
        notes += played.warnings
        notes += strangers(
            (name for game in results for name in (game.home, game.away)), names, file_name(games)
        )
    if teams is not None:
        listed = read_teams(teams, encoding=encoding)
        facts = listed.teams
        notes += listed.warnings
        notes += strangers((each.name for each in facts), names, file_name(teams))
    chosen = tuple(dict.fromkeys(_team_name(name, names, facts, files) for name in printed))
    entries = _playable(reading.entries, chosen, files, notes)

    rules_file = choose_rules(rules, entries, [*sources, *filter(None, [games])], notes)
    kit = fit_kit(entries, rules_file, results=results, facts=facts, seed=seed, progress=progress)
    return replace(kit, title=reading.season, printed=chosen), notes + _about(kit)


def choose_rules(
    rules: str | Path | None, entries: Sequence[Entry], sources: Sequence[Source], notes: list[str]
) -> RulesFile:
    """The rules that were asked for, or else those inferred, with a note that says so."""
    if rules is None:
        rules_file, reason = infer_rules(entries, " ".join(_with_folder(source) for source in sources))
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


def file_name(source: Source) -> str:
    return source.name if isinstance(source, Upload) else str(source)


def _with_folder(source: Source) -> str:
    return " ".join(Path(file_name(source)).parts[-2:])


def _one_season(games: Sequence[Game], season: str, file: str) -> Sequence[Game]:
    seasons = list(dict.fromkeys(game.season for game in games))
    if len(seasons) <= 1:
        return games
    if season not in seasons:
        raise InputError(
            f"{file} holds several seasons ({', '.join(seasons)}). Choose one with " + option("season") + "."
        )
    return [game for game in games if game.season == season]


def _team_name(name: str, names: Sequence[str], facts: Sequence[TeamFacts], files: str) -> str:
    spellings = {each.full_name: each.name for each in facts if each.full_name and each.name in names}
    spellings |= {each: each for each in names}
    found = spellings.get(name) or {key.casefold(): team for key, team in spellings.items()}.get(
        name.casefold()
    )
    if not found:
        raise InputError(f'{files} has no team "{name}". {suggest(name, spellings)}')
    return found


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


def strangers(mentioned: Iterable[str], teams: Sequence[str], file: str) -> list[str]:
    """Notes on the names in a file that are no team's. A name that nearly matches is never merged."""
    counts = Counter(mentioned)
    unknown = [name for name in counts if name not in teams]
    # In the results of a far wider league, a team that is there under its own name is not misspelled.
    wider = len(unknown) > 2 * len(teams)
    known = {team.casefold(): team for team in teams if not (wider and team in counts)}
    notes = []
    for name in unknown:
        cutoff = NEAR_NAME if len(name) > SHORT_NAME else 0.65
        if near := difflib.get_close_matches(name.casefold(), known, n=1, cutoff=cutoff):
            notes.append(
                f'{file} names "{name}", which is not a team here, though "{known[near[0]]}" is. '
                "They were kept apart. If they are one team, spell them alike."
            )
    if unknown:
        notes.append(f"{file} names teams with no players here ({_some(unknown)}).")
    if absent := [team for team in teams if team not in counts]:
        notes.append(f"{file} never names some of the teams ({_some(absent)}). Check their spelling.")
    return notes


def _some(names: Sequence[str]) -> str:
    return f"{len(names)}: {', '.join(names[:3])}" + ", ..." * (len(names) > 3)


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
