"""Lay a basic game's two pages on the engine's table."""

from itertools import accumulate

from kitgen.game.basic import BasicGame, BasicTeam
from kitgen.sim.engine.basic_state import BasicSide, BasicState


def basic_state(game: BasicGame, *, shared_deck: bool = False, sharp: int | None = None) -> BasicState:
    """The side numbered `sharp` has the sharp coach, and any other the solitaire coach."""
    return BasicState(
        [_side(team, at == sharp) for at, team in enumerate(game.teams)],
        shared_deck=shared_deck,
        first_quarter=game.quarters[0],
        rallies=game.rallies,
    )


def _side(team: BasicTeam, sharp: bool) -> BasicSide:
    side = BasicSide(
        rows=len(team.players),
        crunch=list(team.crunch),
        blocks=team.blocks,
        rebounds=team.rebounds,
        start=team.start,
        sharp=sharp,
    )
    for at, row in enumerate(team.players):
        side.run_ends[at], side.boxes[at] = list(accumulate(row.chart.counts)), list(row.boxes)
    return side
