from dataclasses import replace

import pytest

from kitgen.game.errors import InputError
from kitgen.game.naming import meant

KNOWN = [
    ("LAL", "Los Angeles Lakers"),
    ("LAC", "Los Angeles Clippers"),
    ("Kansas",),
    ("Kansas State",),
    ("J.R. Šarić-Lind",),
    ("李明",),
    ("黎明",),
    ("Dino Rađa",),
]


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("lac", 1),
        ("The Lakers", 0),
        ("kansas", 2),
        ("state", 3),
        ("jr saric", 4),
        ("Lind", 4),
        ("黎明", 6),
        ("rada", 7),
    ],
)
def test_a_whole_name_wins_and_a_part_that_only_one_has_is_enough(typed, place):
    assert meant(typed, KNOWN, "The kit", "team") == place


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("los angeles", "Los Angeles Lakers and Los Angeles Clippers, so"),
        ("Lake", 'no team "Lake"'),
        ("the", "no team"),
        ("", "no team"),
    ],
)
def test_anything_else_is_refused_with_the_choices(typed, cause):
    with pytest.raises(InputError, match=cause):
        meant(typed, KNOWN, "The kit", "team")


def test_a_name_never_passes_to_a_teammate_because_its_owner_sits(demo_kit):
    team = demo_kit.team("harbor")
    out, namesake = (replace(team.players[0], name=name) for name in ("Al Roe", "Al Roe Jr."))
    team = replace(team, players=(*team.players, namesake), sitting=(out,))
    assert team.player("marković").name == "Ilija Marković" and team.member("al roe") == out
    with pytest.raises(InputError, match="Al Roe is sitting out"):
        team.player("al roe")
