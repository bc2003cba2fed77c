"""One season's players, results and teams, read from all its files and linked to each other."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from kitgen.game.errors import InputError
from kitgen.game.line import Entry, by_team
from kitgen.game.records import Game, TeamFacts
from kitgen.game.text.messages import option
from kitgen.game.text.words import counted
from kitgen.stats.file_kinds import SortedFiles, kind_of, sort_files
from kitgen.stats.files.sheets import Source, Sources, file_name, listed_sources, name_with_folder
from kitgen.stats.franchises import recognize
from kitgen.stats.linking import link_facts, link_games, merge_facts, real_facts, strangers
from kitgen.stats.log import some
from kitgen.stats.players.reader import Reading, read_players
from kitgen.stats.results.reader import GamesReading, read_games
from kitgen.stats.roster_checks import guest_teams, refuse_pasted_seasons, short_rosters
from kitgen.stats.tables.dates import season_in_name, season_of_dates, season_year, seasons_by_date
from kitgen.stats.teams import TeamsReading, read_teams


@dataclass(frozen=True)
class SeasonFiles:
    """What each file holds, under its own names for the teams."""

    sources: SortedFiles
    players: Reading
    results: tuple[GamesReading, ...]
    teams: tuple[TeamsReading, ...]
    notes: tuple[str, ...]  # of every file
    warnings: tuple[str, ...]

    @cached_property
    def guests(self) -> list[str]:
        return guest_teams(self.players.entries) if self.players.basis == "game-rows" else []

    @cached_property
    def entries(self) -> list[Entry]:
        """Without the free agents and the guests. A file that has no others is refused."""
        left_out = {"", *self.guests}
        if entries := [entry for entry in self.players.entries if entry.team not in left_out]:
            return entries
        raise InputError(
            f"{_as_one(self.sources.players)} has only free agents. Give each player a team, or deal them "
            "into teams with " + option("balance", spelled="`kitgen balance`") + "."
        )


@dataclass(frozen=True)
class LinkedSeason:
    """With every team under the name that its players have."""

    results: list[Game]
    facts: list[TeamFacts]
    year: int | None  # in which the season ended
    notes: list[str]


def read_season(
    sources: Sources,
    *,
    games: Sources | None = None,
    teams: Sources | None = None,
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    encoding: str | None = None,
    strict: bool = False,
) -> SeasonFiles:
    """`sources` are told apart by their columns. `games` and `teams` are taken for what they are given as."""
    given = listed_sources(sources)
    files = sort_files(given, columns, encoding)
    told = tuple(
        f"{_names(each)} {'were' if each[1:] else 'was'} taken for {kind}."
        for kind, each in (("results", files.results), ("teams", files.teams))
        if each
    )
    files.results.extend(listed_sources(games or ()))
    files.teams.extend(listed_sources(teams or ()))
    try:
        players = read_players(
            files.players, season=season, columns=columns, basis=basis, encoding=encoding, strict=strict
        )
    except InputError:
        if given and all(kind_of(each, columns, encoding) == "results" for each in files.players):
            raise InputError(
                f"There are results or teams in {_names(given)}, but no players. Add a file with a row for "
                "each player. For final scores alone, use " + option("quick", spelled="`kitgen quick`") + "."
            ) from None
        raise
    own, *rivals = {entry.team for entry in players.entries if entry.team} or {""}
    results = tuple(
        read_results(each, encoding=encoding, strict=strict, own_team="" if rivals else own)
        for each in files.results
    )
    listings = tuple(read_teams(each, encoding=encoding) for each in files.teams)
    readings: list[Reading | GamesReading | TeamsReading] = [players, *results, *listings]
    notes = tuple(note for reading in readings for note in reading.notes)
    warnings = tuple(warning for reading in readings for warning in reading.warnings)
    return SeasonFiles(files, players, results, listings, told + notes, told + warnings)


def read_results(
    source: Source, *, encoding: str | None = None, strict: bool = False, own_team: str = ""
) -> GamesReading:
    """From a results file, or from a file with a row for each player and game."""
    if kind_of(source, encoding=encoding) == "players":
        with suppress(InputError):  # then it is refused as a results file
            if (reading := read_players([source], encoding=encoding, strict=strict)).games:
                return GamesReading(reading.games, teams=reading.teams)
    return read_games(source, encoding=encoding, strict=strict, own_team=own_team)


def link_season(files: SeasonFiles, *, rules: str = "", full_length: bool = False) -> LinkedSeason:
    """`rules` and `full_length` help to tell real teams from their namesakes, as in `recognize`."""
    names, notes = list(by_team(files.entries)), list[str]()
    if any(field == "team" for use in files.players.columns for _, field in use.used):
        refuse_pasted_seasons(files.entries, _as_one(files.sources.players))
    games = _one_season(files) if files.results else list(files.players.games)
    year = _year(files, games, notes)

    real = recognize(names, year, rules=rules, full_length=full_length)
    known = merge_facts(names, [*files.players.teams, *real_facts(real)])
    listings = link_facts([team for each in files.teams for team in each.teams], known)
    known = merge_facts(names, [*listings, *known])
    described = link_facts([team for each in files.results for team in each.teams], known)
    facts = merge_facts(names, [*known, *described])
    games = link_games(games, facts)

    titles = {each.name: each.full_name for each in facts}
    if renamed := next((team for team in real if team != real[team].name == titles[team]), None):
        notes.append(
            f'These are taken for {real[renamed].league.upper()} teams, so "{renamed}" is the '
            f"{real[renamed].name}. For other names or colors, use " + option("teams") + "."
        )
    if files.results:
        mentioned = (name for game in games for name in (game.home, game.away))
        notes += strangers(mentioned, names, _as_one(files.sources.results))
    elif games:
        notes.append(f"The results of {counted(len(games), 'game')} were taken from the players' rows.")
    if files.teams:
        notes += strangers((each.name for each in listings), names, _as_one(files.sources.teams))
    if free := [entry.name for entry in files.players.entries if not entry.team]:
        notes.append(f"Free agents have no cards ({some(free)}). To include one, give the player a team.")
    if files.guests:
        notes.append(f"Teams with very few games have no cards ({some(files.guests)}).")
    return LinkedSeason(games, facts, year, notes + short_rosters(files.entries, games))


def _names(sources: Sequence[Source]) -> str:
    return some([file_name(source) for source in sources])


def _as_one(sources: Sequence[Source]) -> str:
    return file_name(sources[0]) + (
        f" (with {counted(len(sources) - 1, 'more file')})" if sources[1:] else ""
    )


def _one_season(files: SeasonFiles) -> list[Game]:
    """The players' season, out of every results file. A game that is in two of them counts once."""
    games: list[Game] = []
    for reading in files.results:
        earlier = set(games)
        games += [game for game in reading.games if not (game.date and game in earlier)]
    labels = [game.season for game in games]
    if not all(labels):
        by_date = seasons_by_date(game.date for game in games)
        labels = [by_date.get(game.date, "") for game in games] if by_date else labels
    seasons = list(dict.fromkeys(filter(None, labels)))
    if len(seasons) <= 1:
        return games
    wanted = files.players.season
    same_year = [each for each in seasons if season_year(each) and season_year(each) == season_year(wanted)]
    if wanted not in seasons and len(same_year) != 1:
        raise InputError(
            f"{_as_one(files.sources.results)} holds several seasons ({', '.join(seasons)}). Choose one with "
            + option("season")
            + "."
        )
    chosen = wanted if wanted in seasons else same_year[0]
    return [game for game, label in zip(games, labels, strict=True) if label == chosen]


def _year(files: SeasonFiles, games: Sequence[Game], notes: list[str]) -> int | None:
    """Dates settle it, since sites differ by a year in how they name a season."""
    dated, stated = season_of_dates(game.date for game in games), season_year(files.players.season)
    in_names = {season_in_name(name_with_folder(source)) for source in files.sources.players} - {None}
    if len(in_names) > 1 and not stated:
        notes.append(
            "These files seem to be of different seasons, but were fitted as one league. To measure each "
            "team against its own season, build a kit of each and use "
            + option("combine", spelled="`kitgen combine`")
            + "."
        )
    named = in_names.pop() if len(in_names) == 1 else None
    own = stated or named
    if dated and own and abs(dated - own) > 1:
        notes.append(
            f"The players seem to be of {own}, but the results are of {dated}. See that the files are of "
            "one season."
        )
        return stated or dated
    if named and not (dated or stated):
        notes.append(
            f"The season is taken from the file's name, as {named}. For another, use "
            + option("season")
            + "."
        )
    return dated or own
