"""`kitgen league`: keep a league between sittings."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, Seed, progress_bar, say, say_json, say_table, warn
from kitgen.cli.flags import with_flags
from kitgen.cli.league.quick import FreshSeed, Output, Source
from kitgen.game.errors import InputError
from kitgen.game.league import League
from kitgen.game.text.words import counted
from kitgen.league.options import LeagueOptions, PageOptions
from kitgen.stats.inputs import ReadOptions

if TYPE_CHECKING:
    from kitgen.league.fixtures import Fixture

Folder = Annotated[Path, typer.Argument(metavar="LEAGUE", help="A league's folder.", show_default=False)]
GameNumber = Annotated[int | None, typer.Option("--game", help="The game's number on the schedule.")]
NewFolder = Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="The folder to write.")]
GAMES_SHOWN = 40

commands = typer.Typer(
    help="Keep a league between sittings. Play your own games by hand, and the rest in seconds.",
    no_args_is_help=True,
)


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


def _say_fixtures(league: League, fixtures: Sequence["Fixture"]) -> None:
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
    if not {game.home, game.away} & set(league.mine):
        return say(f"Next: {state.next.round}. To play it: kitgen league play {where}")
    home, away = (league.rated[name].short_title for name in (game.home, game.away))
    say(f"Your next game: {away} at {home} ({state.next.round}, game {state.next.number}).")
    scores = f"{shlex.quote(home)} POINTS {shlex.quote(away)} POINTS"
    return say(f"When it is played: kitgen league enter {where} {scores}")
