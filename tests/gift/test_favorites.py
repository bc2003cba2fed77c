"""Favorite teams, as people write them."""

from dataclasses import replace

import pytest

from kitgen.game.errors import InputError
from kitgen.gift import gift_proof
from kitgen.gift.making import favorite_teams
from kitgen.stats.subscribers import Subscriber

TEAMS = [
    ("LAL", "Los Angeles Lakers", ("LA Lakers",)),
    ("LAC", "Los Angeles Clippers", ()),
    ("TOR", "Toronto Raptors", ()),
    ("PHI", "Philadelphia 76ers", ("Sixers",)),
    ("POR", "Portland Trail Blazers", ()),
    ("BRK", "Brooklyn Nets", ()),
    ("Saint Brannock", "Saint Brannock Owls", ()),
    ("NOP", "", ("Pelicans",)),
]


@pytest.fixture(scope="module")
def kit(demo_kit):
    named = tuple(
        replace(team, name=name, full_name=full, other_names=others)
        for team, (name, full, others) in zip(demo_kit.teams, TEAMS, strict=True)
    )
    return replace(demo_kit, teams=named, printed=(), results=())


def found(kit, *favorites):
    people = [Subscriber(row, "", team=team) for row, team in enumerate(favorites, 2)]
    return favorite_teams(kit, kit.team("LAC"), people)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *((each, "LAL") for each in ("Lakers", "lal", "LA Lakers", "L.A. Lakers", "Go Lakers! 🏀")),
        *((each, "Saint Brannock") for each in ("owls", "The Owls", "St. Brannock", "brannock")),
        ("toronto", "TOR"),
        ("the sixers", "PHI"),
        ("Trailblazers", "POR"),
        ("Pelicans", "NOP"),
        *((each, "LAC") for each in ("Hornets", "Toronto Maple Leafs", "Mets", "?", "none of them")),
    ],
)
def test_a_team_is_known_by_any_of_its_names_and_by_no_other(kit, written, name):
    assert found(kit, written)[0][written].name == name


def test_the_givers_own_choice_is_never_a_guess(kit):
    for written, advice in (("Los Angeles", "not enough"), ("Raptros", "no team")):
        with pytest.raises(InputError, match=advice):
            gift_proof(kit, team=written)


def test_each_doubt_is_said_once_with_all_its_rows(kit):
    _, (two, unknown, misspelled) = found(kit, "Los Angeles", "toronto", "los angeles", "Atlantis", "Raptros")
    assert all(each in two for each in ("Rows 2, 4", "Los Angeles Lakers or Los Angeles Clippers"))
    assert all(each in unknown for each in ("Row 5", "Los Angeles Clippers was used"))
    assert all(each in misspelled for each in ("Row 6", "taken for Toronto Raptors"))
