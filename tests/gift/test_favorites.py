"""Favorite teams, as people write them."""

from dataclasses import replace

import pytest

from kitgen.game.errors import InputError
from kitgen.gift import GiftOptions, make_gifts
from kitgen.gift.favorites import Favorites
from tests.gift.lists import as_list

TEAMS = {
    "LAL": "Los Angeles Lakers",
    "LAC": "Los Angeles Clippers",
    "TOR": "Toronto Raptors",
    "PHI": "Philadelphia 76ers",
    "POR": "Portland Trail Blazers",
    "BRK": "Brooklyn Nets",
    "Saint Brannock": "Saint Brannock Owls",
    "NOP": "",
}


@pytest.fixture(scope="module")
def kit(demo_kit):
    teams = zip(demo_kit.teams, TEAMS.items(), strict=True)
    named = tuple(replace(team, name=name, full_name=full) for team, (name, full) in teams)
    return replace(demo_kit, teams=named, printed=(), results=())


@pytest.mark.parametrize(
    ("written", "names"),
    [
        *((each, ["LAL"]) for each in ("Lakers", "lal", "LA Lakers", "L.A. Lakers", "Go Lakers! 🏀")),
        *((each, ["Saint Brannock"]) for each in ("owls", "The Owls", "St. Brannock", "brannock")),
        ("toronto", ["TOR"]),
        ("the sixers", ["PHI"]),
        ("Trailblazers", ["POR"]),
        ("Pelicans", ["NOP"]),
        ("Los Angeles", ["LAL", "LAC"]),
        *((each, []) for each in ("Hornets", "Toronto Maple Leafs", "Mets", "?", "none of them")),
    ],
)
def test_a_team_is_known_by_any_of_its_names_and_by_no_other(kit, written, names):
    assert [team.name for team in Favorites(kit).meant(written)[0]] == names


def test_the_givers_own_choice_is_never_a_guess(kit):
    favorites = Favorites(kit)
    assert favorites.team("raptors").name == "TOR"
    for written, advice in (("Los Angeles", "Name one"), ("Raptros", "no team")):
        with pytest.raises(InputError, match=advice):
            favorites.team(written)


def test_each_doubt_is_said_once_with_all_its_rows(kit, tmp_path):
    favorites = ["Los Angeles", "toronto", "los angeles", "Atlantis", "Raptros", "Los Angeles"]
    rows = [(f"r{at}@example.com", team, "active") for at, team in enumerate(favorites)]
    giving = GiftOptions(team="raptors", kids=True)
    gifts = make_gifts(kit, as_list(("email", "team", "status"), *rows), tmp_path, giving, dry_run=True)
    assert gifts.notes == [
        'Rows 2, 4, 7: the favorite ("Los Angeles", "los angeles") could be Los Angeles Lakers or '
        "Los Angeles Clippers, so Toronto Raptors was used.",
        'Row 5: the favorite ("Atlantis") is no team of this kit, so Toronto Raptors was used.',
        'Row 6: the favorite ("Raptros") was taken for Toronto Raptors.',
    ]
