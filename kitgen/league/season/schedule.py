"""Who plays whom, and where."""

import random
from collections.abc import Iterable, Sequence

from kitgen.game.errors import InputError
from kitgen.game.records import Game
from kitgen.store.bundled import data_table

Round = tuple[Game, ...]  # no team plays twice in one


def round_robin(teams: Sequence[str], meetings: int = 2) -> tuple[Game, ...]:
    """Every pair meets `meetings` times, taking turns at home. The games are in order of rounds."""
    return tuple(game for games in rounds(teams, meetings) for game in games)


def rounds(teams: Sequence[str], meetings: int = 2) -> tuple[Round, ...]:
    """A round robin in which no team's home and away games differ by more than one."""
    if len(set(teams)) < max(2, len(teams)):
        raise InputError("A schedule needs at least two teams, each named once. Name the teams again.")
    if meetings < 1:
        raise InputError(f"Teams cannot meet {meetings} times. Make it 1 or more.")
    there = _circle(teams)
    back = list(map(_returned, there))
    return tuple(games for meeting in range(meetings) for games in (back if meeting % 2 else there))


def _circle(teams: Sequence[str], most_rounds: int | None = None) -> list[Round]:
    """The circle method. In each round one team on the circle meets the team in the middle, or rests."""
    size = len(teams) - 1 + len(teams) % 2
    found = []
    for turn in range(size)[:most_rounds]:
        pairs = [((turn + step) % size, (turn - step) % size, step) for step in range(1, size // 2 + 1)]
        if size < len(teams):
            pairs.append((turn, size, turn))
        found.append(
            tuple(
                Game(teams[one], teams[other]) if host % 2 else Game(teams[other], teams[one])
                for one, other, host in pairs
            )
        )
    return found


def usual_rounds(teams: Sequence[str], seed: int = 0) -> tuple[Round, ...]:
    """Home and away against everyone. If that is too many games, against a random part of the league."""
    limits = data_table("quick")["league"]
    if 2 * (len(teams) - 1) <= limits["most_games_a_team"]:
        return rounds(teams)
    there = _circle(random.Random(seed).sample(teams, len(teams)), limits["cut_games_a_team"] // 2)
    return (*there, *map(_returned, there))


def in_rounds(games: Iterable[Game]) -> tuple[Round, ...]:
    """Somebody else's schedule, without its scores. A new round starts when a team is due to play again."""
    found: list[list[Game]] = []
    busy: set[str] = set()
    for game in games:
        if not found or game.home in busy or game.away in busy:
            found.append([])
            busy = set()
        found[-1].append(Game(game.home, game.away, neutral=game.neutral, date=game.date))
        busy |= {game.home, game.away}
    return tuple(map(tuple, found))


def _returned(games: Round) -> Round:
    return tuple(Game(game.away, game.home) for game in games)
