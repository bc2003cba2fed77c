"""`kitgen quick`, `kitgen league` and `kitgen dynasty`: play beyond one game."""

import shlex
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from kitgen import api
from kitgen.cli import console
from kitgen.cli.console import AsJson, Force, KitFolder, Seed, progress_bar, say, say_json, say_table, warn
from kitgen.cli.flags import with_flags
from kitgen.game.errors import InputError
from kitgen.game.league import Chart, League
from kitgen.game.progress import quietly
from kitgen.game.words import counted
from kitgen.league.options import DynastyOptions, LeagueOptions, PageOptions, QuickOptions
from kitgen.stats.inputs import ReadOptions

SCORES_SHOWN = 10
GAMES_SHOWN = 40

Source = Annotated[
    str, typer.Argument(metavar="GAMES|KIT", help="A file of scores, a season such as wnba:2024, or a kit.")
]
FreshSeed = Annotated[int | None, typer.Option(min=0, help="The same seed gives the same result.")]
Output = Annotated[Path | None, typer.Option("-o", "--out", metavar="DIR", help="Print into this folder.")]
Folder = Annotated[Path, typer.Argument(metavar="LEAGUE", help="A league's folder.", show_default=False)]
GameNumber = Annotated[int | None, typer.Option("--game", help="The game's number on the schedule.")]
NewFolder = Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="The folder to write.")]
Favor = Literal["offense", "defense"]
commands = typer.Typer(
    help="Keep a league between sittings. Play your own games by hand, and the rest in seconds.",
    no_args_is_help=True,
)


def quick(
    source: Source,
    game: QuickOptions,
    pages: PageOptions,
    reading: ReadOptions,
    home: Annotated[str | None, typer.Argument(metavar="HOME", help="The home team.")] = None,
    away: Annotated[str | None, typer.Argument(metavar="AWAY", help="The visitors.")] = None,
    seed: FreshSeed = None,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Get a final score from three cards, in any sport.

    With no teams or spread, it shows the ratings. -o prints the chart that does the same at the table.
    """
    if home is not None and away is None:
        raise InputError(f'"{home}" has no opponent. Name the home team and then the visitors.')
    if seed is None:
        seed = console.fresh_seed() if game.runs == 1 else 0
    with progress_bar() as progress:
        rated = api.rate(source, progress=progress, **vars(reading))
    chart, games = rated.chart, None
    teams = None if home is None or away is None else (home, away)
    if teams or game.spread is not None:
        games = api.quick_games(rated, teams, seed=seed, **vars(game))
    files, notes = api.print_chart(rated, output, **vars(pages)) if output else ([], [])
    notes = [*rated.notes, *(games.notes if games else ()), *notes]
    warn(notes)
    if as_json:
        played = vars(games) | {"seed": seed} if games else {"home_wins": None, "scores": []}
        return say_json(played | _chart_json(chart) | {"games": rated.games, "files": files, "notes": notes})
    if games:
        _say_games(games)
    elif not output:
        _say_ratings(chart)
    return _say_written(files, as_json) if files else None


def _chart_json(chart: Chart) -> dict[str, object]:
    from kitgen.league.quick_chart import win_chance

    curve = [
        {
            "spread": row.spread,
            "win_chance": win_chance(row.spread, chart.sigma),
            "chart_win_chance": row.chance,
        }
        for row in chart.win_rows
    ]
    teams = list(map(asdict, chart.teams))
    return {"sigma": chart.sigma, "home_edge": chart.home_edge, "teams": teams, "curve": curve}


def _say_games(games: "api.QuickGames") -> None:
    favorite = games.home if games.spread >= 0 else games.away
    chance = max(games.win_chance, 1 - games.win_chance)
    say(f"Favorite: {favorite}, by {abs(games.spread):g}, to win {chance:.0%} of the time.")
    if len(games.scores) == 1:
        say(games.story)
        return
    say(
        f"In {len(games.scores):,} games, {games.home} won {games.home_wins:.1%}. The mean score was "
        f"{games.home} {games.points[0]:.1f}, {games.away} {games.points[1]:.1f}."
    )
    more = " ..." if len(games.scores) > SCORES_SHOWN else ""
    say("  ".join(f"{home}-{away}" for home, away in games.scores[:SCORES_SHOWN]) + more)


def _say_ratings(chart: Chart) -> None:
    say(f"{chart.title}. {chart.source}\n")
    places = max(1, len(f"{chart.step:g}".partition(".")[2]))
    rows = []
    for team in chart.teams:
        rows.append((team.title, *(f"{n:+z.{places}f}" for n in (team.rating, team.offense, team.defense))))
    say_table(("Team", "Rating", "Offense", "Defense"), rows)
    say(f"\nIn points a game better than average. Home advantage is {chart.home_edge:g}.")
    say("Name two teams, or give --spread, to play a game. Add -o DIR to print the chart.")


@commands.command()
@with_flags
def new(
    source: Source,
    output: NewFolder,
    options: LeagueOptions,
    reading: ReadOptions,
    seed: FreshSeed = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Start a league from a kit, or from any sport's scores."""
    with progress_bar() as progress:
        league, notes = api.new_league(
            source, output, seed=seed, force=force, progress=progress, **vars(options), **vars(reading)
        )
    warn(notes)
    if as_json:
        return say_json(_state_json(league) | {"notes": notes})
    games = f"{league.scheduled:,} games in {len(league.rounds)} rounds" if league.rounds else "no season"
    say(f"{league.title}: {len(league.teams)} teams, {games}, and playoffs for {league.playoffs.teams}.")
    say(f"It is kept in {output}.")
    return _say_next(league, output)


@commands.command()
def enter(
    folder: Folder,
    team: Annotated[str, typer.Argument(help="Either team.")],
    points: Annotated[int, typer.Argument(help="Its points.")],
    opponent: Annotated[str, typer.Argument(help="The other team.")],
    opponent_points: Annotated[int, typer.Argument(help="Its points.")],
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME=POINTS", help="A player's points. May be repeated.")
    ] = None,
    game: GameNumber = None,
    as_json: AsJson = False,
) -> None:
    """Enter a basic or full game that you played by hand. It counts as the two teams' next meeting."""
    players: dict[str, int] = {}
    for typed in player or ():
        name, _, scored = (part.strip() for part in typed.rpartition("="))
        if not (name and scored.isdecimal()) or name in players:
            raise InputError(f'--player "{typed}" needs a new name and points, as in --player "Ortiz=21".')
        players[name] = int(scored)
    change = api.enter_game(folder, (team, points), (opponent, opponent_points), game=game, players=players)
    _report("Entered", change, folder, as_json)


@commands.command()
def play(
    folder: Folder,
    rounds: Annotated[int, typer.Option(min=1, help="How many rounds to play.")] = 1,
    everything: Annotated[bool, typer.Option("--all", help="Play on as far as possible.")] = False,
    full: Annotated[
        bool, typer.Option("--full", help="Play the full game, and keep players' points.")
    ] = False,
    basic: Annotated[bool, typer.Option("--basic", help="The same, with the basic game.")] = False,
    mine_too: Annotated[bool, typer.Option("--mine-too", help="Play your own games as well.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="In place of the league's own seed.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play the other teams' next round, by the quick chart or card by card."""
    most = None if everything else rounds
    change = api.play_rounds(folder, most, full=full, basic=basic, mine_too=mine_too, seed=seed)
    _report("Played", change, folder, as_json)


@commands.command()
def undo(folder: Folder, game: GameNumber = None, as_json: AsJson = False) -> None:
    """Take back the last `enter` or `play`, or one game."""
    from kitgen.api import leagues

    _report("Took back", leagues.undo(folder, game), folder, as_json)


@commands.command()
def standings(folder: Folder, as_json: AsJson = False) -> None:
    """Show the standings, and the playoffs once they are drawn."""
    league = api.open_league(folder)
    if as_json:
        return say_json(_state_json(league))
    state = api.league_state(league)
    say(f"{league.title}\n")
    if league.rounds:
        rows = [["", "Team", "Won", "Lost", "Tied", "Share", "For", "Against"]]
        for place, row in enumerate(state.standings, 1):
            team = league.rated[row.team].title + (" (you)" if row.team in league.mine else "")
            record = row.wins, row.losses, row.ties, f"{row.share:.3f}" if row.games else "-"
            rows.append(list(map(str, (place, team, *record, row.points_for, row.points_against))))
        if not league.chart.has_ties:
            rows = [cells[:4] + cells[5:] for cells in rows]
        say_table(rows[0], rows[1:], left=2)
        say(f"The top {league.playoffs.teams} go to the playoffs.\n")
    if state.playoffs:
        _say_fixtures(league, state.playoffs)
        say()
    return _say_next(league, folder)


@commands.command()
def leaders(
    folder: Folder,
    top: Annotated[int, typer.Option(min=1, help="How many to show. The JSON has everyone.")] = 15,
    as_json: AsJson = False,
) -> None:
    """Show the players who score the most points a game."""
    league = api.open_league(folder)
    found = api.league_leaders(league)
    if as_json:
        return say_json({"leaders": list(map(asdict, found))})
    if not found:
        return say("No player has points yet. `play --full`, `play --basic` and `enter --player` keep them.")
    rows = ((each.name, league.rated[each.team].short_title, *each.figures) for each in found[:top])
    return say_table(("Player", "Team", *found[0].HEADINGS), rows, left=2)


@commands.command()
def games(
    folder: Folder,
    team: Annotated[str | None, typer.Option(help="Only this team's games.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Played games too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the games still to be played, with their numbers."""
    league = api.open_league(folder)
    found = api.league_games(league, team, played_too=everything)
    if as_json:
        return say_json({"games": [each.as_row() for each in found]})
    if not found:
        return say("No game is left to play. --all lists the played ones.")
    return _say_fixtures(league, found)


@commands.command()
def odds(
    folder: Folder,
    runs: Annotated[int | None, typer.Option(help="How many times to play out the league.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Show each team's chances of the playoffs and the title."""
    league = api.open_league(folder)
    found = api.league_odds(league, runs, seed)
    if as_json:
        return say_json({"teams": list(map(asdict, found))})
    rows = []
    for each in found:
        chances = (f"{share:.1%}" if share else "-" for share in (each.playoffs, each.final, each.title))
        rows.append((league.rated[each.team].title, f"{each.wins:.1f}", *chances))
    return say_table(("Team", "Wins", "Playoffs", "Final", "Title"), rows)


@commands.command("print")
@with_flags
def print_sheets(folder: Folder, pages: PageOptions, output: Output = None, as_json: AsJson = False) -> None:
    """Print the chart, schedule, standings, leaders and bracket."""
    files, notes = api.print_league(folder, output, **vars(pages))
    warn(notes)
    _say_written(files, as_json)


@commands.command()
@with_flags
def bracket(
    teams: Annotated[int, typer.Argument(help="How many teams, 2 to 68.")],
    output: NewFolder,
    pages: PageOptions,
    title: Annotated[str, typer.Option(help="A name for the top of the page.")] = "",
    as_json: AsJson = False,
) -> None:
    """Print a blank seeded bracket."""
    _say_written(api.print_blank_bracket(teams, output, title=title, **vars(pages)), as_json)


def _say_written(files: Sequence[Path], as_json: bool) -> None:
    return say_json({"files": files}) if as_json else say("\n".join(f"Wrote {path}" for path in files))


def _report(verb: str, change: "api.Change", folder: Path, as_json: bool) -> None:
    league, games = change.league, change.games
    if as_json:
        return say_json({"games": [each.as_row() for each in games]} | _state_json(league))
    if not games:
        say("There was no game to play.")
    elif len(games) <= GAMES_SHOWN:
        say(f"{verb} {counted(len(games), 'game')}:")
        _say_fixtures(league, games)
    else:
        say(f"{verb} {len(games):,} games, ending with:")
        _say_fixtures(league, games[-GAMES_SHOWN // 4 :])
    return _say_next(league, folder)


def _state_json(league: League) -> dict[str, object]:
    state = api.league_state(league)
    return {
        "standings": list(map(asdict, state.standings)),
        "playoffs": [each.as_row() for each in state.playoffs],
        "next": state.next and state.next.as_row(),
        "champion": state.champion,
    }


def _say_fixtures(league: League, fixtures: Sequence["api.Fixture"]) -> None:
    rows = []
    for each in fixtures:
        game = each.game
        home, away = (league.rated[name].short_title for name in (game.home, game.away))
        score = f"{game.home_points}-{game.away_points}" if game.played else ""
        rows.append((each.number, each.round, home, f"{away} (neutral)" if game.neutral else away, score))
    say_table(("Game", "Round", "Home", "Away", "Score"), rows, left=4)


def _say_next(league: League, folder: Path) -> None:
    """Name the champion, or else the next game and the command that settles it."""
    state, where = api.league_state(league), shlex.quote(str(folder))
    if state.next is None:
        return say(f"Champion: {league.rated[state.champion or ''].title}.")
    game = state.next.game
    if state.next.teams.isdisjoint(league.mine):
        return say(f"Next: {state.next.round}. To play it: kitgen league play {where}")
    home, away = (league.rated[name].short_title for name in (game.home, game.away))
    say(f"Your next game: {away} at {home} ({state.next.round}, game {state.next.number}).")
    scores = f"{shlex.quote(home)} POINTS {shlex.quote(away)} POINTS"
    return say(f"When it is played: kitgen league enter {where} {scores}")


def dynasty(
    kit: KitFolder,
    options: DynastyOptions,
    seasons: Annotated[
        int, typer.Option(help="How many to play. With 0, -o prints just the off-season's pages.")
    ] = 1,
    mine: Annotated[
        list[str] | None, typer.Option(metavar="TEAM", help="Ask me for this team's choices.")
    ] = None,
    favor: Annotated[Favor | None, typer.Option(help="Don't ask: buy these cards first for --mine.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play season after season. In between, players age, rookies are drafted and teams buy improvements."""
    from kitgen.cli.off_season_prompts import Asked
    from kitgen.league.off_season import Manager

    if favor and not mine:
        raise InputError("--favor is for your own team. Name it with --mine.")
    managers = dict.fromkeys(mine or (), Manager(favor) if favor else Asked())
    with nullcontext(quietly) if mine and not favor else progress_bar() as progress:
        run = api.run_dynasty(kit, seasons, managers=managers, seed=seed, progress=progress, **vars(options))
    warn(run.notes)
    if as_json:
        written = {"kits": run.kits, "files": run.files, "notes": run.notes}
        say_json({"seasons": list(map(asdict, run.seasons)), "moves": run.moves} | written)
    else:
        _say_run(run, [run.kit.team(name).name for name in managers])


def _say_run(run: "api.DynastyRun", mine: list[str]) -> None:
    if run.seasons:
        rows = []
        for each in run.seasons:
            level = (f"{figure:.1f}" for figure in (each.mean_rating, each.rating_sd, each.points_per_game))
            own = (f"{each.wins[team]}, {each.ratings[team]:5.1f}" for team in mine)
            rows.append((each.season, each.champion, *level, *own))
        headings = (f"{team}: wins, rating" for team in mine)
        say_table(("Season", "Champion", "Mean rating", "SD", "Points a game", *headings), rows, left=2)
        say("\nThe first season's average team is rated 100. One rated 105 would outscore it by 5%.")
    for path in run.files:
        say(f"Wrote {path}")
    if run.kits:
        say(f"Next season's kit is {run.kits[-1]}. Give it to kitgen print, league new or dynasty.")
    elif not run.files:
        say("Nothing was saved. Add -o DIR for the new kits, the balance report and the off-season's cards.")
