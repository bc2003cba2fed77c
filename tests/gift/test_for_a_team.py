"""Gifts and cards for a youth team of nine, one of whom never scored."""

import io
import re
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen import api
from kitgen.gift import GiftOptions, gift_proof
from kitgen.store.kit_file import load_kit
from tests.helpers import kitgen
from tests.render.sheet_reader import assert_well_printed, texts

POINTS = {
    "Zoe": 62,
    "Ben": 48,
    "José": 31,
    "Jose": 25,
    "Łucja": 14,
    "Finn": 12,
    "Grace": 6,
    "Hugo": 2,
    "Isla": 0,
}
JUDGING = re.compile(r"PTS|pts|[Dd]raft|[Gg]rade|[Aa]verage|LOST|TURN|No\.\d|(?<!is)\d\.\d|%")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("owls")
    rows = [f"{name} Q,{at + 20},10,{points}" for at, (name, points) in enumerate(POINTS.items())]
    (home / "Owls.csv").write_text("\n".join(["name,number,games,points", *rows]), encoding="utf-8")
    api.build(home / "Owls.csv", home / "kit", rules="youth", pdf=False)
    (home / "photos").mkdir()
    Image.new("RGB", (300, 400), "tan").save(home / "photos" / "isla q.jpg")
    return home


@pytest.fixture(scope="module")
def run(home):
    options = ("--roster", "owls", "--photos", home / "photos", "--json")  # a youth team needs no --kids
    return kitgen("gift", home / "kit", *options, "-o", home / "out")


def test_each_child_stars_in_a_gift_that_has_everyone_and_judges_nobody(run, home):
    names, files = ["Ben", "Finn", "Grace", "Hugo", "Isla", "José", "Jose", "Łucja", "Zoe"], run.json["files"]
    assert sorted(path.name for path in (home / "out").glob("[!.]*")) == sorted(set(files))
    assert "owls-lucja-q.pdf" in files
    for name, file in zip(names, files, strict=True):
        cover, *sides = pages = texts((home / "out" / file).read_bytes())
        assert f"STARRING{name}Q" in cover
        assert f"{name}Q" in pages[int(re.search(r"Takepage(\d)", cover)[1]) - 1]
        assert [sum(f"{each}Q" in side for side in sides) for each in names] == [1] * 9
        assert not JUDGING.findall("".join(pages))


def test_a_childs_photo_is_large_on_their_own_cover_and_those_without_one_are_named(run, home):
    content = (home / "out" / "owls-isla-q.pdf").read_bytes()
    assert len(PdfReader(io.BytesIO(content)).pages[0].images) == 1
    assert len(PdfReader(home / "out" / "owls-zoe-q.pdf").pages[0].images) == 0
    assert_well_printed(content, margin=11)
    [note] = run.json["notes"]
    assert [name for name in POINTS if f"{name} Q" not in note] == ["Isla"]


def test_a_youth_team_gets_its_real_figures_only_if_they_are_asked_for(home):
    options = ("--roster", "owls", "--no-kids", "--basic", "--dry-run")
    assert kitgen("gift", home / "kit", *options, "-o", home / "real").status == 0
    assert JUDGING.findall("".join(texts((home / "real" / "proof.pdf").read_bytes())))


def test_a_real_player_has_their_own_card_in_the_full_game_and_replaces_nobody(small_kit):
    team = small_kit.teams[0]
    name = team.players[-1].name.replace(" ", "")
    cover, home, _, more, *_ = texts(gift_proof(small_kit, team.players[-1].name, roster=team.name).pdf)
    assert all(name in page for page in (cover, home, more))
    assert "madefromyourownseason" in more


def test_among_children_a_subscriber_joins_the_team_and_nobody_makes_way(small_kit):
    home = texts(gift_proof(small_kit, "Kim", GiftOptions(kids=True)).pdf)[1]
    assert all(
        name.replace(" ", "") in home for name in ("Kim", *(p.name for p in small_kit.teams[0].players))
    )


def test_printed_for_children_a_team_has_cards_and_a_game_that_judge_nobody(home):
    for layout in ("duplex", "home"):
        said = kitgen("print", home / "kit", "--kids", "--layout", layout, "-o", home / layout, "--json").json
        cards = (home / layout / "cards.pdf").read_bytes()
        assert said["cards"] == 9
        assert all(f"{name}Q" in side for name in POINTS for side in texts(cards))
        assert not JUDGING.findall("".join(texts(cards)).replace("100%", ""))
    assert all(
        f"{name}Q" in "".join(texts((home / "home" / "basic-game.pdf").read_bytes())) for name in POINTS
    )
    assert kitgen("print", home / "kit", "--kids", "--layout", "box", "-o", home / "box").status == 2


def test_files_are_named_for_the_team_as_it_is_now_called(home, tmp_path):
    kit = load_kit(home / "kit")
    kit = kit.with_team(team := replace(kit.teams[0], full_name="Night Hawks"))
    gifts = api.roster_gifts(kit, team.name, tmp_path, GiftOptions(kids=True), dry_run=True)
    assert gifts.files[0] == "night-hawks-ben-q.pdf"
