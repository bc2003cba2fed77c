"""Quick results from a kit or any sport's scores, and the leagues that are kept with them in a folder."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import How, League, Playoffs
from kitgen.game.messages import option
from kitgen.game.naming import meant
from kitgen.game.options import take
from kitgen.game.progress import Progress, quietly
from kitgen.league import fixtures, schedule
from kitgen.league.fixtures import Fixture
from kitgen.league.fixtures import State as State
from kitgen.league.fixtures import league_games as league_games
from kitgen.league.fixtures import league_leaders as league_leaders
from kitgen.league.fixtures import league_odds as league_odds
from kitgen.league.fixtures import league_state as league_state
from kitgen.league.options import LeagueOptions, PageOptions, QuickOptions, runs_within
from kitgen.league.quick_chart import chart_win_chance, deal, read_chart, tell, win_chance
from kitgen.league.quick_ratings import Rated, chart_from_kit, chart_from_scores, split_seasons
from kitgen.league.schedule import Round
from kitgen.stats.inputs import ReadOptions, named_season
from kitgen.stats.season_files import read_results
from kitgen.stats.teams import in_kit
from kitgen.store import league_file
from kitgen.store.atomic import locked
from kitgen.store.folder import KIT_FILE, not_replaced, outdated_pages, write_files
from kitgen.store.kit_file import KitSource, as_kit, folder_of, load_kit, names_a_kit
from kitgen.store.kit_folder import write_kit
from kitgen.store.league_file import DYNASTY_FILE, LEAGUE_FILE, load_league

MOST_GAMES = 50_000
CHART_PAGES = ("quick-chart.pdf", "ratings.pdf")
LEAGUE_PAGES = (*CHART_PAGES, "schedule.pdf", "standings.pdf", "leaders.pdf", "bracket.pdf")
MOST_RUNS = 5_000_000  # of one pairing on the chart


@dataclass(frozen=True)
class QuickGames:
    """One pairing, played on the chart one or more times."""

    home: str
    away: str
    spread: float  # how much home is favored by
    win_chance: float  # the home team's, on the fitted curve
    chart_win_chance: float  # the same, as near as the chart's cards come
    home_wins: float  # the share of these runs
    points: tuple[float, float]  # their means
    scores: list[list[int]]  # home, away
    story: str  # the first run, card by card
    notes: tuple[str, ...]


def rate(source: KitSource, *, progress: Progress = quietly, **options: Any) -> Rated:
    """Rate the teams of a kit, a file of scores or a season by name, and make their quick-results chart.

    It takes the `ReadOptions`. A file is rated as it stands after its latest season, or after `season`.
    """
    reading = ReadOptions(**options)
    if isinstance(source, Kit) or names_a_kit(source):
        if reading.season is not None:
            raise InputError("A kit is one season. Leave out " + option("season") + ", or name a file.")
        kit = as_kit(source)
        progress("Rating the teams", 0, 1)
        return Rated(chart_from_kit(kit), kit=kit)
    if named := named_season(source, reading.season):
        found = read_results(source, reading, progress=progress)
        rated = chart_from_scores(named.title, found.games)
    else:
        found = read_results(source, replace(reading, season=None))  # earlier seasons count too
        rated = chart_from_scores(_title(Path(source)), found.games, reading.season)
    aliases = {team.name: team.spellings[1:] for team in found.teams}
    teams = tuple(replace(team, other_names=aliases.get(team.name, ())) for team in rated.chart.teams)
    chart = replace(rated.chart, teams=teams, credit=found.credit)
    return replace(rated, chart=chart, notes=(*found.warnings, *rated.notes))


def _title(file: Path) -> str:
    """Name a chart for its file, or for the folder of a file such as games.csv."""
    if file.stem.casefold() in ("games", "scores", "results"):
        return file.resolve().parent.name or file.stem
    return file.stem


def quick_games(
    rated: Rated, teams: tuple[str, str] | None = None, *, seed: int = 0, **options: Any
) -> QuickGames:
    """Play the chart for (home, away), or for two average teams.

    It takes `runs`, `neutral`, and a `spread` that overrules the ratings.
    """
    asked = QuickOptions(**options)
    chart, spread, runs, notes = rated.chart, asked.spread, runs_within(asked.runs, MOST_RUNS), []
    names, scoring = ("Home", "Away"), 0
    if teams:
        home, away = map(chart.team, teams)
        if home == away:
            raise InputError(f"{home.title} cannot play itself. Name two different teams.")
        names, scoring = (home.short_title, away.short_title), home.scoring + away.scoring
        if spread is None and (spread := _closing_line(rated, names, asked.neutral)) is not None:
            notes.append("This spread is the file's own line. " + option("spread") + " overrules it.")
        if spread is None:
            spread = chart.spread(home, away, asked.neutral)
    spread = spread or 0.0
    if abs(spread) > (widest := chart.favorite_columns[-1].spread):
        notes.append(f"The chart ends at a spread of {widest:g}, so margins grow no further.")
    cards = deal(runs, np.random.default_rng(seed))
    scores = read_chart(chart, np.full(runs, spread), scoring, cards)
    return QuickGames(
        *names,
        spread=spread,
        win_chance=win_chance(spread, chart.sigma),
        chart_win_chance=chart_win_chance(chart, spread),
        home_wins=float(np.mean(scores[:, 0] > scores[:, 1])),
        points=(float(scores[:, 0].mean()), float(scores[:, 1].mean())),
        scores=scores.tolist(),
        story=tell(chart, *names, spread, scoring, cards[0]),
        notes=tuple(notes),
    )


def _closing_line(rated: Rated, teams: tuple[str, str], neutral: bool) -> float | None:
    coming = (game for game in rated.season if not game.played and game.neutral == neutral)
    return next((game.home_favored_by for game in coming if (game.home, game.away) == teams), None)


@dataclass(frozen=True)
class Change:
    """What one call did to a league."""

    league: League  # as it now stands
    games: tuple[Fixture, ...]  # those that were scored, or taken back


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
        raise InputError("A league needs two teams. Give " + option("team") + " for each, or for none.")
    with locked(folder):
        earlier = load_league(folder) if (folder / LEAGUE_FILE).exists() and not force else None
        if seed is None:
            seed = earlier.seed if earlier else secrets.randbelow(1_000_000)
        if asked.schedule_file is None:
            rounds = _round_robin(sorted(names), asked.meetings, seed)
        else:
            rounds = _read_rounds(asked.schedule_file, ReadOptions(**options), names, kit, notes)
        usual = schedule.usual_playoff_teams(len(names))
        through = usual if asked.playoff_teams is None else asked.playoff_teams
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
    files = {LEAGUE_FILE: league_file.league_json(league)}
    if kit is None or (home and home.resolve() == folder.resolve()):
        write_files(folder, files, force=force, outdated=LEAGUE_PAGES)
        return
    if dynasty := home and league_file.load_dynasty(home):
        files[DYNASTY_FILE] = league_file.dynasty_json(dynasty)
    write_kit(folder, kit, "league", files, force=force)


def _round_robin(teams: Sequence[str], meetings: int | None, seed: int) -> tuple[Round, ...]:
    if meetings is None:
        return schedule.usual_rounds(teams, seed)
    if (games := meetings * len(teams) * (len(teams) - 1) // 2) > MOST_GAMES:
        too_many = f"That is {games:,} games, and a league holds {MOST_GAMES:,}."
        raise InputError(f"{too_many} Leave out " + option("meetings") + ".")
    return schedule.rounds(teams, meetings)


def _read_rounds(
    file: str | Path, options: ReadOptions, teams: Sequence[str], kit: Kit | None, notes: list[str]
) -> tuple[Round, ...]:
    reading = read_results(file, replace(options, season=None), scores=False)
    *_, latest = [[], *split_seasons(in_kit(reading.games, kit) if kit else reading.games).values()]
    games = [game for game in latest if game.home in teams and game.away in teams]
    if not games:
        raise InputError(f"{file} has no game within the league. Spell its teams as {teams[0]} is spelled.")
    notes += reading.warnings
    if skipped := len(reading.games) - len(games):
        notes.append(f"Games of earlier seasons, or with other teams, are left out: {skipped:,}.")
    return schedule.in_rounds(games)


def open_league(folder: str | Path) -> League:
    """Read the league that is kept in a folder."""
    return load_league(Path(folder))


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
        by_team = _by_team(_kit(folder, league, option("player")), list(points), players) if players else {}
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


def _kit(folder: str | Path, league: League, asked: str) -> Kit:
    """Load the league's own kit, for the option that was `asked` for."""
    if not (Path(folder) / KIT_FILE).is_file():
        raise InputError(f"{folder} has no kit, and so no players. Leave out " + asked + ".")
    kit = load_kit(folder)
    if missing := set(league.teams) - {team.name for team in kit.teams}:
        raise InputError(f'The kit has no team "{min(missing)}". Put it back, or leave out ' + asked + ".")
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
        raise InputError("A round is played one way. Give " + option("full") + " or " + option("basic") + ".")
    with locked(Path(folder)):
        league = open_league(folder)
        how: How = "full" if full else "basic" if basic else "quick"
        kit = None if how == "quick" else _kit(folder, league, option(how))
        seeded = league if seed is None else replace(league, seed=seed)
        played = fixtures.play(seeded, how, kit, rounds, mine_too)
        return _keep(folder, league, replace(played, seed=league.seed))


def undo(folder: str | Path, game: int | None = None) -> Change:
    """Take back the last `enter_game` or `play_rounds`, or one game by its number."""
    with locked(Path(folder)):
        league = open_league(folder)
        return _keep(folder, league, fixtures.undo(league, game))


def _keep(folder: str | Path, before: League, after: League) -> Change:
    changed = before.scores().keys() ^ after.scores().keys()
    if changed:
        league_file.save_league(Path(folder), after)
    fuller = max(before, after, key=lambda league: len(league.scores()))
    games = fixtures.league_games(fuller, played_too=True)
    return Change(after, tuple(each for each in games if each.number in changed))


def print_chart(rated: Rated, out: str | Path, **options: Any) -> tuple[list[Path], list[str]]:
    """Print the chart, and return the files written and notes. It takes `paper`, `theme` and `force`."""
    from kitgen.render.league_sheets import chart_files, league_look

    pages = PageOptions(**options)
    look = league_look(pages, rated.kit.paper if rated.kit else None, rated.chart.credit)
    files = chart_files(look, rated.chart)
    return write_files(Path(out), files, force=pages.force, outdated=CHART_PAGES), look.type.take_notes()


def print_league(
    folder: str | Path, output: str | Path | None = None, **options: Any
) -> tuple[list[Path], list[str]]:
    """Print the chart, schedule, standings, leaders and bracket as they stand. Return the files, and notes.

    It takes `paper`, `theme` and `force`.
    """
    from kitgen.render.league_sheets import league_files, league_look

    league, pages, out = open_league(folder), PageOptions(**options), Path(output or folder)
    look = league_look(pages, league.paper, league.chart.credit)
    files, outdated = league_files(look, league), [*LEAGUE_PAGES, *outdated_pages(out)]
    return write_files(out, files, force=pages.force, outdated=outdated), look.type.take_notes()


def print_blank_bracket(teams: int, out: str | Path, *, title: str = "", **options: Any) -> list[Path]:
    """Print a seeded bracket for so many teams, to fill in by hand. It takes `paper`, `theme` and `force`."""
    from kitgen.render.league_sheets import bracket_sheet, league_look

    playoffs, pages = Playoffs(teams), PageOptions(**options)
    sheet = bracket_sheet(league_look(pages), title, playoffs, schedule.draw_bracket(playoffs, (), {}), {})
    return write_files(Path(out), {f"bracket-{teams}.pdf": sheet}, force=pages.force)
