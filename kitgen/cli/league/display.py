"""How the terminal shows a saved league."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen import api
from kitgen.cli.console import say, say_table
from kitgen.game.leagues.saved_league import League
from kitgen.game.text.words import counted

if TYPE_CHECKING:
    from kitgen.league.season.fixtures import Fixture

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
