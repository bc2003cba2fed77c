"""Teams that are printed together can be told apart by color."""

import math
from dataclasses import dataclass

from kitgen.render.canvas.color import rgb
from kitgen.render.look import colors_apart, make_look

PALETTE = make_look().theme.team_colors
ORDER = {f"Team {at}": at for at in range(360)}


@dataclass
class Colored:
    name: str
    color: str
    second_color: str


def team(at, color="", second_color=""):
    return Colored(f"Team {at}", color, second_color)


def worn(*teams):
    colors = colors_apart(teams, ORDER, PALETTE)
    return [colors[each.name] for each in teams]


def test_a_league_larger_than_the_palette_has_no_color_twice():
    colors = worn(*map(team, range(360)))
    assert len(set(colors)) == 360 and tuple(colors[: len(PALETTE)]) == PALETTE


def test_two_teams_a_whole_palette_apart_look_different():
    first, second = worn(team(3), team(3 + len(PALETTE)))
    assert first == PALETTE[3] and math.dist(rgb(first), rgb(second)) > 0.25


def test_a_default_color_gives_way_to_a_teams_own():
    first, second = worn(team(0), team(1, PALETTE[0]))
    assert second == PALETTE[0] != first


def test_of_two_red_teams_one_wears_its_second_color_unless_that_is_white():
    red, dark_red, black = "#ce1141", "#ba0c2f", "#000000"
    assert worn(team(0, red, "#fdb927"), team(1, dark_red, black)) == [red, black]
    assert worn(team(0, red, black), team(1, dark_red, "#ffffff")) == [black, dark_red]
    assert len(set(worn(team(0, red), team(1, red)))) == 2
    assert worn(team(0, red), team(1, dark_red)) == [red, dark_red]
    assert worn(team(0, red, black), team(1, "#1d428a", black)) == [red, "#1d428a"]
