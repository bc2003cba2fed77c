"""The color that each team wears, so that teams printed together can be told apart."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from kitgen.game.team import Team
from kitgen.render.canvas.color import BLACK, WHITE, mix, rgb

_ALIKE = 0.25  # a distance between colors whose red, green and blue each run from 0 to 1
_FEW = 8  # teams, which can all be given colors that are not even alike
_SHADES = 60  # of each color in a palette, half darker and half lighter


def colors_apart(teams: Sequence[Team], order: Mapping[str, int], palette: Sequence[str]) -> dict[str, str]:
    """A team wears its own color. One that has none takes the first free one from its place in the `order`.

    Of two teams alone whose own colors are alike, one changes to its second color, as on a real court.
    """
    worn = {team.name: team.color for team in teams if team.color}
    if len(teams) == len(worn) == 2 and _alike(teams[0].color, teams[1].color):
        for team, other in (teams[::-1], teams):
            if _can_change(team, [other.color]):
                return worn | {team.name: team.second_color}
    for team in teams:
        if not team.color:
            at, taken = order.get(team.name, 0) % len(palette), set(worn.values())
            choices = [*palette[at:], *palette[:at]]
            unlike = (c for c in choices if len(teams) <= _FEW and not any(_alike(c, t) for t in taken))
            free = (color for color in _with_shades(choices) if color not in taken)
            worn[team.name] = next(chain(unlike, free), choices[0])
    return worn


def dressed_apart(teams: Sequence[Team]) -> tuple[Team, ...]:
    """For a combined kit. Of two that look alike the later swaps its colors, or failing that the earlier.

    A team that is still in the very color of an earlier one gives it up, and the theme chooses for it.
    """
    dressed = list(teams)
    for against_later in (False, True):
        for at, team in enumerate(dressed):
            others = [each.color for each in dressed[:at] + dressed[at + 1 :] * against_later if each.color]
            if team.color and any(_alike(team.color, each) for each in others) and _can_change(team, others):
                dressed[at] = replace(team, color=team.second_color, second_color=team.color)
    for at, team in enumerate(dressed):
        if team.color and team.color in (each.color for each in dressed[:at]):
            dressed[at] = replace(team, color="", second_color=team.color)
    return tuple(dressed)


def _can_change(team: Team, taken: Sequence[str]) -> bool:
    return bool(team.second_color) and not any(_alike(team.second_color, each) for each in (*taken, WHITE))


def _alike(one: str, other: str) -> bool:
    return math.dist(rgb(one), rgb(other)) < _ALIKE


def _with_shades(colors: Sequence[str]) -> Iterator[str]:
    yield from colors
    for shade in range(_SHADES):
        yield from (mix(color, (WHITE, BLACK)[shade % 2], 0.2 + 0.01 * (shade // 2)) for color in colors)
