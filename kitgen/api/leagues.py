"""Leagues that are kept in a folder between sittings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.api.quick import chart_files, rate
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import League, Playoffs
from kitgen.game.progress import Progress, quietly
from kitgen.game.text.messages import option
from kitgen.league import fixtures, schedule
from kitgen.league.fixtures import Fixture, Odds, title_odds
from kitgen.league.schedule import Standing, draw_bracket, usual_playoff_teams
from kitgen.store.bundled import data_table
from kitgen.store.folder import write_files
from kitgen.store.kit_file import (
    KIT_FILE,
    KitSource,
    kit_json,
    kit_path,
    load_kit,
)
from kitgen.store.league_file import (
    DYNASTY_FILE,
    LEAGUE_FILE,
    dynasty_json,
    league_json,
    load_dynasty,
    load_league,
    save_league,
)
from kitgen.store.lock import locked

MOST_GAMES = 50_000
MOST_ODDS_RUNS = 100_000
MOST_ODDS_RECORDS = 10_000_000  # runs times teams, all in memory at once: about a gigabyte


@dataclass(frozen=True)
class Change:
    league: League  # as it now stands
    games: tuple[Fixture, ...]  # those that were scored, or taken back


@dataclass(frozen=True)
class State:
    standings: tuple[Standing, ...]
    playoffs: tuple[Fixture, ...]  # as far as their teams are known
    next: Fixture | None  # in the earliest unfinished round, the user's own game if there is one
    champion: str | None


def new_league(
    source: KitSource,
    folder: str | Path,
    *,
    teams: Sequence[str] = (),
    mine: Sequence[str] = (),
    meetings: int | None = None,
    schedule_file: str | Path | None = None,
    playoff_teams: int | None = None,
    best_of: int = 1,
    neutral_playoffs: bool = False,
    season: str | None = None,
    seed: int = 0,
    force: bool = False,
    progress: Progress = quietly,
    encoding: str | None = None,
) -> tuple[League, list[str]]:
    """A league from a kit, which is copied into its folder, or from a file of scores; and notes."""
    _refuse_to_start_over(folder, force)
    rated = rate(source, season=season, encoding=encoding, progress=progress)
    chart, kit, notes = rated.chart, rated.kit, list(rated.notes)
    own = tuple(dict.fromkeys(chart.team(name).name for name in mine))
    chosen = {chart.team(name).name for name in teams}
    names = tuple(team.name for team in chart.teams if not chosen or team.name in chosen.union(own))
    if len(names) < 2:
        raise InputError(
            "A league needs two teams or more. Give " + option("team") + " for each, or leave it out for all."
        )
    league = League(
        title=chart.title,
        paper=kit.paper if kit else League.paper,
        seed=seed,
        teams=names,
        mine=own,
        playoffs=Playoffs(
            usual_playoff_teams(len(names)) if playoff_teams is None else playoff_teams,
            best_of,
            neutral_playoffs,
        ),
        rounds=_rounds(sorted(names), meetings, schedule_file, seed, notes, encoding, kit),
        chart=chart,
    )
    files = {}
    file = None if isinstance(source, Kit) or not kit else kit_path(Path(source))
    in_place = file and file.resolve() == (Path(folder) / KIT_FILE).resolve()
    if kit and not in_place:
        files[KIT_FILE] = kit_json(kit)
        if dynasty := file and load_dynasty(file.parent):
            files[DYNASTY_FILE] = dynasty_json(dynasty)
    files[LEAGUE_FILE] = league_json(league)  # last: until it is there, the league can be made again
    write_files(Path(folder), files, force=force, outdated=[DYNASTY_FILE] if kit and not in_place else [])
    return league, notes


def _refuse_to_start_over(folder: str | Path, force: bool) -> None:
    if (Path(folder) / LEAGUE_FILE).exists() and not force:
        raise InputError(
            f"{folder} already holds a league. Choose another folder, or add "
            + option("force")
            + " to start over."
        )


def _rounds(
    teams: Sequence[str],
    meetings: int | None,
    file: str | Path | None,
    seed: int,
    notes: list[str],
    encoding: str | None,
    kit: Kit | None,
) -> tuple[schedule.Round, ...]:
    if file is None:
        if meetings is None:
            return schedule.usual_rounds(teams, seed)
        if (games := meetings * len(teams) * (len(teams) - 1) // 2) > MOST_GAMES:
            raise InputError(
                f"That is {games:,} games, and a league holds {MOST_GAMES:,}. Leave out "
                + option("meetings")
                + "."
            )
        return schedule.rounds(teams, meetings) if meetings else ()
    if meetings is not None:
        raise InputError(
            option("meetings") + " and " + option("schedule") + " each make a schedule. Give only one."
        )
    from kitgen.league.quick_ratings import split_seasons
    from kitgen.stats.linking import in_kit
    from kitgen.stats.results.reader import read_games

    reading = read_games(Path(file), scores=False, encoding=encoding)
    *_, latest = [[], *split_seasons(in_kit(reading.games, kit) if kit else reading.games).values()]
    games_here = [game for game in latest if {game.home, game.away} <= set(teams)]
    if not games_here:
        raise InputError(
            f"{file} has no game between two of the league's teams. Spell them as {teams[0]} is."
        )
    notes += reading.warnings
    if skipped := len(reading.games) - len(games_here):
        notes.append(
            f"Games of earlier seasons, or with teams outside the league ({skipped:,}), are left out."
        )
    return schedule.in_rounds(games_here)


def open_league(folder: str | Path) -> League:
    return load_league(Path(folder))


def league_state(league: League) -> State:
    known = fixtures.fixtures(league)
    due = [each for each in known if not each.game.played]
    mine = [each for each in due if each.round == due[0].round and fixtures.is_mine(league, each.game)]
    playoffs = tuple(each for each in known if each.playoff)
    return State(fixtures.table(league), playoffs, next(iter(mine + due), None), fixtures.champion(league))


def league_games(league: League, team: str | None = None, *, played_too: bool = False) -> list[Fixture]:
    name = team and league.chart.team(team).name
    return [
        each
        for each in fixtures.fixtures(league)
        if (played_too or not each.game.played) and name in (None, each.game.home, each.game.away)
    ]


def enter_game(
    folder: str | Path, one: tuple[str, int], other: tuple[str, int], *, game: int | None = None
) -> Change:
    """Each team with its points, in either order."""
    with locked(Path(folder)):
        league = open_league(folder)
        points = {league.chart.team(name).name: scored for name, scored in (one, other)}
        if len(points) < 2:
            raise InputError(f"{one[0]} cannot play itself. Name two different teams.")
        return _keep(folder, league, fixtures.enter(league, points, game))


def play_rounds(
    folder: str | Path,
    rounds: int | None = 1,
    *,
    full: bool = False,
    mine_too: bool = False,
    seed: int | None = None,
) -> Change:
    """Play by the quick chart, or in `full`. With `rounds` None, play all that can be played."""
    with locked(Path(folder)):
        league = open_league(folder)
        referee = fixtures.quick_referee(league.chart)
        if full:
            from kitgen.league.fixtures import full_referee

            if not (Path(folder) / KIT_FILE).is_file():
                raise InputError(
                    f"{folder} has no kit, so it has no cards to play with. Leave out " + option("full") + "."
                )
            referee = full_referee(load_kit(Path(folder)))
        seeded = league if seed is None else replace(league, seed=seed)
        played = fixtures.play(seeded, referee, "full" if full else "quick", rounds, mine_too)
        return _keep(folder, league, replace(played, seed=league.seed))


def undo(folder: str | Path, game: int | None = None) -> Change:
    """Take back the last `enter_game` or `play_rounds`, or one game by its number."""
    with locked(Path(folder)):
        league = open_league(folder)
        return _keep(folder, league, fixtures.undo(league, game))


def _keep(folder: str | Path, before: League, after: League) -> Change:
    changed = before.scores().keys() ^ after.scores().keys()
    if changed:
        save_league(Path(folder), after)
    fuller = max(before, after, key=lambda league: len(league.scores()))
    return Change(after, tuple(each for each in fixtures.fixtures(fuller) if each.number in changed))


def league_odds(league: League, runs: int | None = None, seed: int = 0) -> list[Odds]:
    most = min(MOST_ODDS_RUNS, MOST_ODDS_RECORDS // len(league.teams))
    runs = data_table("quick")["league"]["odds_runs"] if runs is None else runs
    if not 1 <= runs <= most:
        raise InputError(option("runs") + f" is {runs}. Make it 1 to {most:,}.")
    return title_odds(league, runs, seed)


def print_league(
    folder: str | Path,
    output: str | Path | None = None,
    *,
    paper: str | None = None,
    theme: str | None = None,
    force: bool = False,
) -> tuple[list[Path], list[str]]:
    """The chart, schedule, standings and bracket as they stand, with room to go on in pencil; and notes."""
    from kitgen.render.league.bracket import bracket_sheet
    from kitgen.render.league.season_sheets import schedule_sheets, standings_sheets
    from kitgen.render.look import make_look

    league = open_league(folder)
    look = make_look(paper=paper or league.paper, theme=theme)
    chart = replace(
        league.chart, teams=tuple(team for team in league.chart.teams if team.name in league.teams)
    )
    files = chart_files(look, chart)
    if league.rounds:
        files["schedule.pdf"] = schedule_sheets(look, league, fixtures.season_fixtures(league))
        files["standings.pdf"] = standings_sheets(look, league, fixtures.table(league))
    files["bracket.pdf"] = bracket_sheet(look, league.title, league.playoffs, fixtures.bracket(league))
    return write_files(Path(output or folder), files, force=force), look.type.take_notes()


def print_blank_bracket(
    teams: int, output: str | Path, *, title: str = "", paper: str | None = None, force: bool = False
) -> list[Path]:
    from kitgen.render.league.bracket import bracket_sheet
    from kitgen.render.look import make_look

    playoffs = Playoffs(teams)
    sheet = bracket_sheet(make_look(paper=paper), title, playoffs, draw_bracket(playoffs, (), {}))
    return write_files(Path(output), {f"bracket-{teams}.pdf": sheet}, force=force)
