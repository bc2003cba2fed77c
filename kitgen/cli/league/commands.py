"""`kitgen league`: keep a league between sittings."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import (
    AsJson,
    Force,
    Paper,
    Seed,
    fresh_seed,
    progress_bar,
    say,
    say_json,
    say_table,
    warn,
)
from kitgen.cli.league.quick import FreshSeed, Output, Season, Source, Theme
from kitgen.cli.reading import Encoding
from kitgen.game.league import League
from kitgen.game.text.words import counted

if TYPE_CHECKING:
    from kitgen.api.leagues import Change

Folder = Annotated[Path, typer.Argument(metavar="LEAGUE", help="A league's folder.", show_default=False)]
GameNumber = Annotated[int | None, typer.Option("--game", help="The game's number on the schedule.")]
NewFolder = Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="The folder to write.")]
Names = list[str] | None

commands = typer.Typer(
    help="Keep a league between sittings. Play your own games by hand, and the rest in seconds.",
    no_args_is_help=True,
)


@commands.command()
def new(
    source: Source,
    output: NewFolder,
    mine: Annotated[Names, typer.Option(metavar="TEAM", help="A team that you play by hand.")] = None,
    team: Annotated[Names, typer.Option(help="A team to include. All, if none is named.")] = None,
    meetings: Annotated[
        int | None, typer.Option(min=0, help="Times that each pair meets; 0 for just a tournament.")
    ] = None,
    schedule: Annotated[Path | None, typer.Option(help="Take the schedule from this file of games.")] = None,
    playoffs: Annotated[int | None, typer.Option(help="Teams in the playoffs, 2 to 68.")] = None,
    best_of: Annotated[int, typer.Option(help="Games in a playoff series: 1, 3, 5 or 7.")] = 1,
    neutral: Annotated[bool, typer.Option("--neutral", help="Hold the playoffs on neutral ground.")] = False,
    season: Season = None,
    seed: FreshSeed = None,
    force: Force = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Start a league from a kit, or from any sport's scores."""
    with progress_bar() as progress:
        league, notes = api.new_league(
            source,
            output,
            teams=team or (),
            mine=mine or (),
            meetings=meetings,
            schedule_file=schedule,
            encoding=encoding,
            playoff_teams=playoffs,
            best_of=best_of,
            neutral_playoffs=neutral,
            season=season,
            seed=fresh_seed() if seed is None else seed,
            force=force,
            progress=progress,
        )
    warn(notes)
    if as_json:
        return say_json(state_json(league) | {"notes": notes})
    games = f"{league.scheduled:,} games in {len(league.rounds)} rounds" if league.rounds else "no season"
    say(f"{league.title}: {len(league.teams)} teams, {games}, and playoffs for {league.playoffs.teams}.")
    say(f"It is kept in {output}.")
    return say_next(league, output)


@commands.command()
def enter(
    folder: Folder,
    team: Annotated[str, typer.Argument(help="Either team.")],
    points: Annotated[int, typer.Argument(help="Its points.")],
    opponent: Annotated[str, typer.Argument(help="The other team.")],
    opponent_points: Annotated[int, typer.Argument(help="Its points.")],
    game: GameNumber = None,
    as_json: AsJson = False,
) -> None:
    """Enter a game that you played by hand. It counts as the two teams' next meeting."""
    _report(
        "Entered",
        api.enter_game(folder, (team, points), (opponent, opponent_points), game=game),
        folder,
        as_json,
    )


@commands.command()
def play(
    folder: Folder,
    rounds: Annotated[int, typer.Option(min=1, help="How many rounds to play.")] = 1,
    everything: Annotated[bool, typer.Option("--all", help="Play on as far as possible.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Play the full game, card by card.")] = False,
    mine_too: Annotated[bool, typer.Option("--mine-too", help="Play your own games as well.")] = False,
    seed: Annotated[int | None, typer.Option(min=0, help="In place of the league's own seed.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play the other teams' next round. It goes by the quick chart or in full."""
    change = api.play_rounds(folder, None if everything else rounds, full=full, mine_too=mine_too, seed=seed)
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
        return say_json(state_json(league))
    say_state(league)
    return say_next(league, folder)


@commands.command()
def games(
    folder: Folder,
    team: Annotated[str | None, typer.Option(help="Only this team's games.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Played games too.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the games still to be played, with their numbers."""
    found = api.league_games(api.open_league(folder), team, played_too=everything)
    if as_json:
        return say_json({"games": [each.as_row() for each in found]})
    return say_fixtures(found) if found else say("No game is left to play. --all lists the played ones.")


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
    return say_table(
        ("Team", "Wins", "Playoffs", "Final", "Title"),
        (
            (
                league.title_of(each.team),
                f"{each.wins:.1f}",
                *(f"{share:.1%}" if share else "-" for share in (each.playoffs, each.final, each.title)),
            )
            for each in found
        ),
    )


@commands.command("print")
def print_sheets(
    folder: Folder,
    output: Output = None,
    paper: Paper = None,
    theme: Theme = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print the chart, schedule, standings and bracket."""
    files, notes = api.print_league(folder, output, paper=paper, theme=theme, force=force)
    warn(notes)
    _wrote(files, as_json)


@commands.command()
def bracket(
    teams: Annotated[int, typer.Argument(help="How many teams, 2 to 68.")],
    output: NewFolder,
    title: Annotated[str, typer.Option(help="A name for the top of the page.")] = "",
    paper: Paper = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print a blank seeded bracket."""
    _wrote(api.print_blank_bracket(teams, output, title=title, paper=paper, force=force), as_json)


def _wrote(files: Sequence[Path], as_json: bool) -> None:
    return say_json({"files": files}) if as_json else say("\n".join(f"Wrote {path}" for path in files))


def _report(verb: str, change: "Change", folder: Path, as_json: bool) -> None:
    if as_json:
        return say_json({"games": [each.as_row() for each in change.games]} | state_json(change.league))
    say_change(verb, change.games)
    return say_next(change.league, folder)


if TYPE_CHECKING:
    from kitgen.league.fixtures import Fixture

GAMES_SHOWN = 40


def state_json(league: League) -> dict[str, object]:
    state = api.league_state(league)
    return {
        "standings": list(map(asdict, state.standings)),
        "playoffs": [each.as_row() for each in state.playoffs],
        "next": state.next and state.next.as_row(),
        "champion": state.champion,
    }


def say_fixtures(fixtures: Sequence["Fixture"]) -> None:
    rows = []
    for each in fixtures:
        game = each.game
        score = f"{game.home_points}-{game.away_points}" if game.played else ""
        rows.append((each.number, each.round, game.home, game.away + " (neutral)" * game.neutral, score))
    say_table(("Game", "Round", "Home", "Away", "Score"), rows, left=4)


def say_change(verb: str, fixtures: Sequence["Fixture"]) -> None:
    if not fixtures:
        return say("There was no game to play.")
    say(
        f"{verb} {counted(len(fixtures), 'game')}"
        + (":" if len(fixtures) <= GAMES_SHOWN else ", ending with:")
    )
    return say_fixtures(fixtures if len(fixtures) <= GAMES_SHOWN else fixtures[-GAMES_SHOWN // 4 :])


def say_state(league: League) -> None:
    state = api.league_state(league)
    say(f"{league.title}\n")
    if league.rounds:
        ties = league.chart.has_ties
        say_table(
            ("", "Team", "Won", "Lost", *["Tied"] * ties, "Share", "For", "Against"),
            (
                (
                    place,
                    league.title_of(row.team) + " (you)" * (row.team in league.mine),
                    row.wins,
                    row.losses,
                    *[row.ties] * ties,
                    f"{row.share:.3f}" if row.games else "-",
                    row.points_for,
                    row.points_against,
                )
                for place, row in enumerate(state.standings, 1)
            ),
            left=2,
        )
        say(f"The top {league.playoffs.teams} go to the playoffs.\n")
    if state.playoffs:
        say_fixtures(state.playoffs)
        say()


def say_next(league: League, folder: Path) -> None:
    """The champion, or else the next game and the command that settles it."""
    state, where = api.league_state(league), shlex.quote(str(folder))
    if state.next is None:
        return say(f"Champion: {league.title_of(state.champion or '')}.")
    game = state.next.game
    if not {game.home, game.away} & set(league.mine):
        return say(f"Next: {state.next.round}. To play it: kitgen league play {where}")
    home, away = shlex.quote(game.home), shlex.quote(game.away)
    say(f"Your next game: {game.away} at {game.home} ({state.next.round}, game {state.next.number}).")
    return say(f"When it is played: kitgen league enter {where} {home} POINTS {away} POINTS")
