"""From people's files to a kit in memory."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, TeamFacts
from kitgen.game.rules import POSITIONS, Rules
from kitgen.model.fitting.fit import fit_kit, too_few
from kitgen.model.fitting.league_type import LONGEST, SHORTEST, infer_rules, minutes_a_game
from kitgen.sim import compiled
from kitgen.stats.files.sheets import Source, Upload
from kitgen.stats.franchises import recognize
from kitgen.stats.linking import link_facts, link_games, merge_facts, real_facts, strangers
from kitgen.stats.players.reader import read_players
from kitgen.stats.results.reader import GamesReading, read_games
from kitgen.stats.tables.dates import season_in_name, season_of_dates, season_year
from kitgen.stats.teams import TeamsReading, read_teams
from kitgen.store.rules_file import RulesFile, load_rules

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

    played = read_games(games, encoding=encoding) if games else GamesReading(())
    listed = read_teams(teams, encoding=encoding) if teams else TeamsReading(())
    notes += played.warnings + listed.warnings
    results = _one_season(played.games, season or reading.season, file_name(games or ""))
    rules_file = choose_rules(rules, reading.entries, [*sources, *filter(None, [games])], notes)
    year = season_of_dates(game.date for game in results) or season_year(reading.season)
    year = year or _season_named(sources, notes)

    known = _real_teams(names, reading.entries, rules_file.rules, year, notes)
    given = link_facts(listed.teams, known)
    facts = merge_facts(names, [*given, *known])
    results = link_games(results, facts)
    if games:
        notes += strangers((name for g in results for name in (g.home, g.away)), names, file_name(games))
    if teams:
        notes += strangers((each.name for each in given), names, file_name(teams))
    chosen = tuple(dict.fromkeys(_team_name(name, names, facts, files) for name in printed))
    entries = _playable(reading.entries, chosen, files, notes)

    kit = fit_kit(entries, rules_file, results=results, facts=facts, seed=seed, progress=progress)
    dated = tuple(team if team.generated else replace(team, season=str(year or "")) for team in kit.teams)
    return replace(kit, title=reading.season, printed=chosen, teams=dated), notes + _about(kit)


def _season_named(sources: Sequence[Source], notes: list[str]) -> int | None:
    years = {season_in_name(_with_folder(source)) for source in sources} - {None}
    year = years.pop() if len(years) == 1 else None
    if year:
        notes.append(
            f"The season is taken from the file's name, as {year}. For another, use " + option("season") + "."
        )
    return year


def _real_teams(
    names: Sequence[str], entries: Sequence[Entry], rules: Rules, year: int | None, notes: list[str]
) -> list[TeamFacts]:
    """Every team, with its real name and colors if it has any."""
    full_length = SHORTEST <= minutes_a_game(entries) / rules.minutes <= LONGEST
    real = recognize(names, year, rules=rules.name, full_length=full_length)
    if renamed := [(team, each) for team, each in real.items() if team != each.name]:
        team, franchise = renamed[0]
        notes.append(
            f'These are taken for {franchise.league.upper()} teams, so "{team}" is the {franchise.name}. '
            "For other names or colors, use " + option("teams") + "."
        )
    return merge_facts(names, real_facts(real))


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
