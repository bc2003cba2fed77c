"""One season's files, told apart into players, results and teams, read, and linked to each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from statistics import fmean, median

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES, Entry, by_team
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, TeamFacts, appearances
from kitgen.game.words import counted
from kitgen.stats.downloads import season_file
from kitgen.stats.inputs import (
    AS_USUAL,
    BOUNDS,
    NamedSeason,
    ReadOptions,
    Source,
    Sources,
    file_name,
    listed_sources,
    name_with_folder,
    named_season,
)
from kitgen.stats.log import Log, Reading, command, quoted, some
from kitgen.stats.players.player_tables import players_vocabulary
from kitgen.stats.players.reader import read_players
from kitgen.stats.players.roster import two_seasons
from kitgen.stats.results.reader import GAME_COLUMNS, game_stages, has_sides, read_games
from kitgen.stats.tables.columns import NAMES, Vocabulary
from kitgen.stats.tables.headers import Table, tables_in
from kitgen.stats.tables.seasons import guests, season_in_name, season_of_dates, season_year
from kitgen.stats.tables.sheets import OpenedFile, open_file
from kitgen.stats.teams import (
    TEAM_COLUMNS,
    TEAM_NAMES,
    Franchise,
    link_facts,
    link_games,
    merge_facts,
    read_teams,
    real_facts,
    recognize,
    strangers,
)
from kitgen.store.bundled import data_table

_ROWS_ENOUGH = 200  # to tell what kind of file it is
_SCORING = {"points", "field_goals", "twos", *GRADES}
_ABOUT_A_TEAM = {*TEAM_NAMES, "color", "points_allowed"}


def read_files(sources: Sources, options: ReadOptions = AS_USUAL, *, progress: Progress = quietly) -> Reading:
    """Read players, with any results and teams files that are among them, or a season by its name."""
    return SeasonFiles(sources, options, progress=progress).linked()


def read_results(
    source: Source, options: ReadOptions = AS_USUAL, *, scores: bool = True, progress: Progress = quietly
) -> Reading:
    """Read the games of a results file, of players' rows for each game, or of a season by its name.

    Without `scores` it is a schedule, and no score is looked at.
    """
    files = SeasonFiles((), options, games=source, progress=progress)
    reading = _read_games(files.results, options, scores=scores)
    if scores and not any(game.played for game in reading.games):
        raise InputError(*reading.warnings)
    return replace(reading, warnings=files.log.warnings + reading.warnings, credit=files.credit)


class SeasonFiles:
    """The files of one season, each parsed once.

    `sources` are told apart by their columns. A lone file, and one of no known kind, is taken for players.
    `games` and `teams` are taken for what they are given as.
    """

    def __init__(
        self,
        sources: Sources,
        options: ReadOptions = AS_USUAL,
        *,
        games: Sources | None = None,
        teams: Sources | None = None,
        progress: Progress = quietly,
    ) -> None:
        self.options, self.progress, self.log = options, progress, Log()
        self.named: NamedSeason | None = None  # if the players come from a download
        self.credit = ""
        self.players: list[OpenedFile] = []
        self.results = [self._open(source, "results") for source in listed_sources(games)]
        self.teams = [self._open(source, "results") for source in listed_sources(teams)]
        given = listed_sources(sources)
        for source in given:
            file = self._open(source, "players")
            named = named_season(source, options.season)
            kind = _kind_of(file, options) if given[1:] and not named else "players"
            {"results": self.results, "teams": self.teams}.get(kind, self.players).append(file)
            if kind in ("results", "teams"):
                self.log.note(f"{file.name} was taken for {kind}.")
            if named:
                self.named = named
                self.results.append(self._open(source, "results"))

    def _open(self, source: Source, kind: str) -> OpenedFile:
        """Parse a file. For a season's name, that is the season's file of this kind."""
        if named := named_season(source, self.options.season):
            source = season_file(named, kind, self.progress, self.log)
            self.credit = data_table("seasons")["credit"]
        vocabularies = players_vocabulary(self.options.columns), GAME_COLUMNS, TEAM_COLUMNS
        return open_file(
            source, lambda row: max(each.score(row) for each in vocabularies), self.log, self.options.encoding
        )

    @cached_property
    def reading(self) -> Reading:
        """What the players files hold."""
        try:
            return read_players(self.players, self.options, game_stages(self.results))
        except InputError:
            given = self.players + self.results + self.teams
            if given and all(_kind_of(each, self.options) == "results" for each in self.players):
                raise InputError(
                    f"There are results or teams in {some([each.name for each in given])}, but no players. "
                    "Add a file with a row for each player. For final scores alone, use "
                    + command("quick")
                    + "."
                ) from None
            raise

    @cached_property
    def _guests(self) -> list[str]:
        if self.reading.basis != "game-rows" or self.reading.stage == "playoffs":
            return []
        rosters = by_team(self.reading.entries)
        return guests({team: _games_of(roster) for team, roster in rosters.items() if team})

    @cached_property
    def entries(self) -> list[Entry]:
        """The players who get cards, which leaves out free agents and guests."""
        left_out = {"", *self._guests}
        return [entry for entry in self.reading.entries if entry.team not in left_out]

    def refuse_unless_teams(self) -> None:
        """Refuse players who cannot make a kit: free agents only, or one season pasted under another."""
        if not self.entries:
            raise InputError(
                f"{_as_one(self.players)} has only free agents. Give each player a team, or deal them "
                "into teams with " + command("balance") + "."
            )
        if any(field == "team" for use in self.reading.columns for _, field in use.used):
            _refuse_pasted_seasons(self.entries, _as_one(self.players))

    def linked(self, rules: str = "", full_length: bool = False) -> Reading:
        """Read every file, with each team under the name that its players have.

        `rules` and `full_length` help to tell real teams from their namesakes, as in `recognize`.
        """
        log, players, names = Log(), self.reading, list(by_team(self.entries))
        log.take_from(self.log, players)
        results = Reading(games=players.games)
        if self.results:
            options = replace(self.options, season=players.season or None, stage=players.stage)
            results = _read_games(self.results, options, players_of=names)
            log.take_from(results)
        elif players.games:
            log.note(
                f"The results of {counted(len(players.games), 'game')} were taken from the players' rows."
            )
        if self.named:
            _compare_with_schedule(self.named, players.games, results.games, log)
        year = self._year(results.games, log)
        facts = self._facts(recognize(names, year, rules=rules, full_length=full_length), results.teams, log)
        games = link_games(results.games, facts)

        if self.results and not self.named:
            log.take_from(strangers(appearances(games), names, _as_one(self.results)))
        if free := [entry.name for entry in players.entries if not entry.team]:
            log.warn(f"Free agents have no cards ({some(free)}). To include one, give the player a team.")
        if self._guests:
            log.note(f"Teams with very few games have no cards ({some(self._guests)}).")
        _doubt_short_rosters(self.entries, games, log)
        return replace(
            players,
            notes=log.notes,
            warnings=log.warnings,
            games=tuple(games),
            teams=tuple(facts),
            year=year,
            credit=self.credit,
        )

    def _facts(
        self, real: dict[str, Franchise], in_results: Sequence[TeamFacts], log: Log
    ) -> list[TeamFacts]:
        """Gather all that is known of each team. A teams file overrides the rest."""
        names = list(by_team(self.entries))
        listings = [read_teams(file) for file in self.teams]
        log.take_from(*listings)
        known = merge_facts(names, [*self.reading.teams, *real_facts(real)])
        listed = link_facts([team for each in listings for team in each.teams], known)
        known = merge_facts(names, [*listed, *known])
        facts = merge_facts(names, [*known, *link_facts(in_results, known)])
        titles = {each.name: each.full_name for each in facts}
        if renamed := next((team for team in real if team != real[team].name == titles[team]), None):
            log.note(
                f'These are taken for {real[renamed].league.upper()} teams, so "{renamed}" is the '
                f"{real[renamed].name}. For other names or colors, use " + option("teams") + "."
            )
        if self.teams:
            log.take_from(strangers((each.name for each in listed), names, _as_one(self.teams)))
        return facts

    def _year(self, games: Sequence[Game], log: Log) -> int | None:
        """Find the season's year. Dates settle it, since sites differ by a year in how they name one."""
        dated, stated = season_of_dates(game.date for game in games), season_year(self.reading.season)
        in_names = {season_in_name(name_with_folder(file)) for file in self.players} - {None}
        if len(in_names) > 1 and not stated:
            log.warn(
                "These files seem to be of different seasons, but were fitted as one league. To measure each "
                "team against its own season, build a kit of each and use " + command("combine") + "."
            )
        named = in_names.pop() if len(in_names) == 1 else None
        own = stated or named
        if dated and own and abs(dated - own) > 1:
            log.warn(
                f"The players seem to be of {own}, but the results are of {dated}. See that the files are of "
                "one season."
            )
            return stated or dated
        if named and not (dated or stated):
            told = f"The season is taken from the file's name, as {named}."
            log.note(f"{told} For another, use " + option("season") + ".")
        return dated or own


def _as_one(sources: Sequence[Source]) -> str:
    first = file_name(sources[0])
    return f"{first} (with {counted(len(sources) - 1, 'more file')})" if sources[1:] else first


def _kind_of(file: OpenedFile, options: ReadOptions) -> str:
    """Tell "players", "results" or "teams" by the columns, or "" if the kind is not known."""

    def tables(vocabulary: Vocabulary) -> Iterator[Table]:
        for sheet in file.sheets:
            yield from tables_in(replace(sheet, rows=sheet.rows[:_ROWS_ENOUGH]), vocabulary, Log())

    players = tables(players_vocabulary(options.columns))
    # A team's box score may call the team's column "name", but has no more than two rows for a game.
    if any(table.columns.keys() & NAMES and table.columns.keys() & _SCORING for table in players):
        return "results" if any(map(_has_a_row_a_side, tables(GAME_COLUMNS))) else "players"
    if any(map(has_sides, tables(GAME_COLUMNS))):
        return "results"
    return "teams" if any(map(_lists_teams, tables(TEAM_COLUMNS))) else ""


def _has_a_row_a_side(table: Table) -> bool:
    named = "team" in table and table.columns["team"].header.casefold() == "name" and "game" in table
    return named and 2 * len(set(table.cells("game"))) >= len(table.rows)


def _lists_teams(table: Table) -> bool:
    once_each = all(len(set(table.cells(name))) > len(table.rows) / 2 for name in TEAM_NAMES if name in table)
    return once_each and ("team" in table or len(table.columns.keys() & _ABOUT_A_TEAM) > 1)


def _read_games(
    files: Sequence[OpenedFile], options: ReadOptions, *, scores: bool = True, players_of: Sequence[str] = ()
) -> Reading:
    """Read results files, or else the results in files with a row for each player and game."""
    options = replace(options, columns=None, basis=None)  # those are about the players' own files
    if all(_kind_of(file, options) == "players" for file in files):
        with suppress(InputError):  # then they are refused as results files
            if (rows := read_players(files, options)).games:
                about_stage = tuple(each for each in rows.warnings if option("stage") in each)
                return Reading(games=rows.games, teams=rows.teams, warnings=about_stage)
    return read_games(files, options, scores=scores, players_of=players_of)


def _compare_with_schedule(
    season: NamedSeason, boxed: Sequence[Game], scheduled: Sequence[Game], log: Log
) -> None:
    """A file that can be downloaded may hold only a small part of its season."""
    played = sum(game.played for game in scheduled)
    found = f"{season} has box scores for only {len(boxed):,} of its {played:,} games"
    if len(boxed) < BOUNDS["fewest_box_scores"] * played:
        raise InputError(f"{found}, which is too few for true cards. Name another season, or give a file.")
    if len(boxed) < BOUNDS["enough_box_scores"] * played:
        log.warn(f"{found}, so the players' totals are low. Their averages should hold.")
    if played < BOUNDS["enough_box_scores"] * len(scheduled):
        log.warn(f"{season} has results for {played:,} of its {len(scheduled):,} games so far.")


def _games_of(roster: Sequence[Entry]) -> float:
    return max(entry.source.games or 0 for entry in roster)


def _refuse_pasted_seasons(entries: Sequence[Entry], file: str) -> None:
    """One season pasted under another gives a team two rosters."""
    rosters, least = by_team(entries), BOUNDS["two_teams"]
    usual = median(map(_games_of, rosters.values()))
    for team, roster in rosters.items():
        figure = "minutes" if any(entry.source.minutes for entry in roster) else "points"
        total, games = sum(getattr(e.source, figure) or 0 for e in roster), max(_games_of(roster), usual)
        if len(roster) >= least["players"] and total > least[figure] * games > 0:
            raise two_seasons(
                f"{file} gives {quoted(team)} {len(roster)} players, with the {figure} of two seasons or more"
            )


def _doubt_short_rosters(entries: Sequence[Entry], games: Sequence[Game], log: Log) -> None:
    """A team is fitted to its results, so deleting a player's row does not take his worth away."""
    scores = defaultdict(list)
    for game in games:
        if game.played:
            scores[game.home].append(game.home_points or 0)
            scores[game.away].append(game.away_points or 0)
    short = []
    for team, roster in by_team(entries).items():
        played, results = _games_of(roster), scores[team]
        if played and len(results) >= played / 2 and not any(entry.grades for entry in roster):
            own = sum(entry.source.points or 0 for entry in roster) / played
            if own < (1 - BOUNDS["missing_points"]) * fmean(results):
                short.append((team, own, fmean(results)))
    if short:
        (team, own, real), *others = sorted(short, key=lambda each: each[1] / each[2])
        more = f" The same goes for {some([name for name, _, _ in others])}." if others else ""
        log.warn(
            f"The players of {team} score {own:.0f} a game, well short of the {real:.0f} in its results, so "
            f"some may be missing.{more} A team is still fitted to its results. To see how it does without a "
            "player, build from the whole file and use " + command("roster sit") + "."
        )
