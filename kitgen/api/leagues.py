"""Leagues that are kept in a folder between sittings."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kitgen.api.quick import rate
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import How, League, Playoffs
from kitgen.game.options import take
from kitgen.game.progress import Progress, quietly
from kitgen.game.text.messages import option
from kitgen.game.text.naming import meant
from kitgen.league import fixtures, schedule
from kitgen.league.fixtures import Fixture, Leader, Odds
from kitgen.league.options import LeagueOptions, PageOptions, runs_within
from kitgen.league.quick_ratings import split_seasons
from kitgen.league.schedule import Round, Standing
from kitgen.stats.inputs import ReadOptions
from kitgen.store.atomic import locked
from kitgen.store.bundled import data_table
from kitgen.store.folder import KIT_FILE, not_replaced, outdated_pages, write_files
from kitgen.store.kit_file import KitSource, folder_of, load_kit
from kitgen.store.kit_folder import write_kit
from kitgen.store.league_file import (
    DYNASTY_FILE,
    LEAGUE_FILE,
    dynasty_json,
    league_json,
    load_dynasty,
    load_league,
    save_league,
)

MOST_GAMES = 50_000
MOST_ODDS_RUNS = 100_000
MOST_ODDS_RECORDS = 10_000_000  # runs times teams, all in memory at once: about a gigabyte
LEAGUE_PAGES = (
    "quick-chart.pdf",
    "ratings.pdf",
    "schedule.pdf",
    "standings.pdf",
    "leaders.pdf",
    "bracket.pdf",
)


@dataclass(frozen=True)
class Change:
    """What one call did to a league."""

    league: League  # as it now stands
    games: tuple[Fixture, ...]  # those that were scored, or taken back


@dataclass(frozen=True)
class State:
    """Where a league stands."""

    standings: tuple[Standing, ...]
    playoffs: tuple[Fixture, ...]  # as far as their teams are known
    next: Fixture | None  # in the earliest unfinished round, the user's own game if there is one
    champion: str | None


def new_league(
    source: KitSource,
    folder: str | Path,
    *,
    seed: int | None = 0,
    force: bool = False,
    progress: Progress = quietly,
    **options: Any,
) -> tuple[League, list[str]]:
    """Start a league from a kit, which is copied into its folder, or from scores. Return it, and notes.

    It takes the `LeagueOptions` and the `ReadOptions`. A `seed` of None is a fresh one. Without `force`,
    the only league that it replaces is this same one, before any game is played.
    """
    folder, asked = Path(folder), take(LeagueOptions, options)
    rated = rate(source, progress=progress, **options)
    chart, kit, notes = rated.chart, rated.kit, list(rated.notes)
    mine = tuple(dict.fromkeys(chart.team(name).name for name in asked.mine))
    chosen = {chart.team(name).name for name in asked.teams}
    names = tuple(team.name for team in chart.teams if not chosen or team.name in chosen.union(mine))
    if len(names) < 2:
        raise InputError(
            "A league needs two teams or more. Give " + option("team") + " for each, or leave it out for all."
        )
    with locked(folder):
        earlier = load_league(folder) if (folder / LEAGUE_FILE).exists() and not force else None
        if seed is None:
            seed = earlier.seed if earlier else secrets.randbelow(1_000_000)
        if asked.schedule_file is None:
            rounds = _round_robin(sorted(names), asked.meetings, seed)
        else:
            rounds = _read_rounds(asked.schedule_file, ReadOptions(**options), names, kit, notes)
        through = (
            schedule.usual_playoff_teams(len(names)) if asked.playoff_teams is None else asked.playoff_teams
        )
        league = League(
            title=chart.title,
            paper=kit.paper if kit else League.paper,
            seed=seed,
            teams=names,
            mine=mine,
            playoffs=Playoffs(through, asked.best_of, asked.neutral_playoffs),
            rounds=rounds,
            chart=chart,
        )
        if earlier not in (None, league):
            raise InputError(not_replaced(f"{folder} already holds a league"))
        _write_new(folder, league, kit, folder_of(source) if kit else None, force)
    return league, notes


def _write_new(folder: Path, league: League, kit: Kit | None, home: Path | None, force: bool) -> None:
    """Write a league, with a copy of its kit and that kit's dynasty unless the folder is the kit's `home`."""
    files = {LEAGUE_FILE: league_json(league)}
    if kit is None or (home and home.resolve() == folder.resolve()):
        write_files(folder, files, force=force, outdated=LEAGUE_PAGES)
        return
    if dynasty := home and load_dynasty(home):
        files[DYNASTY_FILE] = dynasty_json(dynasty)
    write_kit(folder, kit, "league", files, force=force)


def _round_robin(teams: Sequence[str], meetings: int | None, seed: int) -> tuple[Round, ...]:
    if meetings is None:
        return schedule.usual_rounds(teams, seed)
    if (games := meetings * len(teams) * (len(teams) - 1) // 2) > MOST_GAMES:
        too_many = f"That is {games:,} games, and a league holds {MOST_GAMES:,}."
        raise InputError(f"{too_many} Leave out " + option("meetings") + ".")
    return schedule.rounds(teams, meetings) if meetings else ()


def _read_rounds(
    file: str | Path, options: ReadOptions, teams: Sequence[str], kit: Kit | None, notes: list[str]
) -> tuple[Round, ...]:
    from kitgen.stats.linking import in_kit  # pandas is slow to import
    from kitgen.stats.season_files import read_results

    reading = read_results(file, replace(options, season=None), scores=False)
    *_, latest = [[], *split_seasons(in_kit(reading.games, kit) if kit else reading.games).values()]
    games = [game for game in latest if game.home in teams and game.away in teams]
    if not games:
        raise InputError(
            f"{file} has no game between two of the league's teams. Spell them as {teams[0]} is."
        )
    notes += reading.warnings
    if skipped := len(reading.games) - len(games):
        notes.append(
            f"Games of earlier seasons, or with teams outside the league ({skipped:,}), are left out."
        )
    return schedule.in_rounds(games)


def open_league(folder: str | Path) -> League:
    """Read the league that is kept in a folder."""
    return load_league(Path(folder))


def league_state(league: League) -> State:
    """Work out a league's standings, its playoffs, and its next game or its champion."""
    known = fixtures.fixtures(league)
    due = [each for each in known if not each.game.played]
    mine = [each for each in due if each.round == due[0].round and fixtures.is_mine(league, each.game)]
    playoffs = tuple(each for each in known if each.playoff)
    return State(fixtures.table(league), playoffs, next(iter(mine + due), None), fixtures.champion(league))


def league_games(league: League, team: str | None = None, *, played_too: bool = False) -> list[Fixture]:
    """List the games that are still to be played, by one team or by all."""
    name = team and league.chart.team(team).name
    return [
        each
        for each in fixtures.fixtures(league)
        if (played_too or not each.game.played) and name in (None, each.game.home, each.game.away)
    ]


def league_leaders(league: League) -> list[Leader]:
    """List every player whose points were kept, with the best average first."""
    return fixtures.leaders(league)


def league_odds(league: League, runs: int | None = None, seed: int = 0) -> list[Odds]:
    """Play out the rest of a league many times by the chart, and return each team's chances."""
    runs = data_table("quick")["league"]["odds_runs"] if runs is None else runs
    most = min(MOST_ODDS_RUNS, MOST_ODDS_RECORDS // len(league.teams))
    return fixtures.title_odds(league, runs_within(runs, most), seed)


def enter_game(
    folder: str | Path,
    one: tuple[str, int],
    other: tuple[str, int],
    *,
    game: int | None = None,
    players: Mapping[str, int] | None = None,
) -> Change:
    """Record a game that was played by hand, in either game: each team with its points, in either order.

    `players` has the points of any of their players. A name that both teams have goes after its team's.
    """
    with locked(Path(folder)):
        league = open_league(folder)
        points = {league.chart.team(name).name: scored for name, scored in (one, other)}
        if len(points) < 2:
            raise InputError(f"{one[0]} cannot play itself. Name two different teams.")
        by_team = _by_team(_kit(folder, league, "player"), list(points), players) if players else {}
        return _keep(folder, league, fixtures.enter(league, points, by_team, game))


def _by_team(kit: Kit, teams: Sequence[str], typed: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Find the player that each name means, and sort their points by team."""
    everyone = [(team, player.name) for team in map(kit.team, teams) for player in team.everyone]
    spellings = [(f"{team.name} {name}", name, f"{name} of {team.title}") for team, name in everyone]
    found: dict[str, dict[str, int]] = {}
    for name, points in typed.items():
        team, player = everyone[meant(name, spellings, "This game", "player")]
        if player in found.setdefault(team.name, {}):
            raise InputError(f"{player} is named twice. Give each player's points once.")
        found[team.name][player] = points
    return found


def _kit(folder: str | Path, league: League, wanted_for: str) -> Kit:
    """Load the league's own kit, which the option `wanted_for` needs."""
    if not (Path(folder) / KIT_FILE).is_file():
        raise InputError(f"{folder} has no kit, and so no players. Leave out " + option(wanted_for) + ".")
    kit = load_kit(folder)
    if missing := set(league.teams) - {team.name for team in kit.teams}:
        raise InputError(
            f'The kit has no team "{min(missing)}". Put it back, or leave out ' + option(wanted_for) + "."
        )
    return kit


def play_rounds(
    folder: str | Path,
    rounds: int | None = 1,
    *,
    full: bool = False,
    basic: bool = False,
    mine_too: bool = False,
    seed: int | None = None,
) -> Change:
    """Play the next rounds, or with `rounds` None all that can be played.

    They go by the quick chart, or else by the `full` or the `basic` game, which keep each player's points.
    """
    if full and basic:
        raise InputError(
            "A round is played one way. Leave out " + option("full") + " or " + option("basic") + "."
        )
    with locked(Path(folder)):
        league = open_league(folder)
        how: How
        if full:
            how, referee = "full", fixtures.full_referee(_kit(folder, league, "full"))
        elif basic:
            how, referee = "basic", fixtures.basic_referee(_kit(folder, league, "basic"))
        else:
            how, referee = "quick", fixtures.quick_referee(league.chart)
        seeded = league if seed is None else replace(league, seed=seed)
        played = fixtures.play(seeded, referee, how, rounds, mine_too)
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


def print_league(
    folder: str | Path, output: str | Path | None = None, **options: Any
) -> tuple[list[Path], list[str]]:
    """Print the chart, schedule, standings, leaders and bracket as they stand. Return the files, and notes.

    It takes `paper`, `theme` and `force`.
    """
    from kitgen.render.league.quick_chart import league_look
    from kitgen.render.league.season_sheets import league_files

    league, pages, out = open_league(folder), PageOptions(**options), Path(output or folder)
    look = league_look(pages, league.paper, league.chart.credit)
    files, outdated = league_files(look, league), [*LEAGUE_PAGES, *outdated_pages(out)]
    return write_files(out, files, force=pages.force, outdated=outdated), look.type.take_notes()


def print_blank_bracket(teams: int, out: str | Path, *, title: str = "", **options: Any) -> list[Path]:
    """Print a seeded bracket for so many teams, to fill in by hand. It takes `paper`, `theme` and `force`."""
    from kitgen.render.league.quick_chart import league_look
    from kitgen.render.league.season_sheets import bracket_sheet

    playoffs, pages = Playoffs(teams), PageOptions(**options)
    sheet = bracket_sheet(league_look(pages), title, playoffs, schedule.draw_bracket(playoffs, (), {}), {})
    return write_files(Path(out), {f"bracket-{teams}.pdf": sheet}, force=pages.force)
