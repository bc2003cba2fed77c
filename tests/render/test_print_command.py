"""`kitgen print`, and the calls behind it."""

import io
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.api.printing import card_png, layout_files, print_kit
from kitgen.game.errors import InputError
from kitgen.render.layouts.layout import layout_for
from kitgen.render.look import make_look
from kitgen.render.order import PAGE_FILES, PrintOptions
from kitgen.render.theme import Templates
from kitgen.store.folder import write_files
from kitgen.store.kit_file import kit_json
from tests.helpers import kitgen
from tests.render import paper_reader as read

WHOLE_SET = ["cards.pdf", "basic-game.pdf", "rules.pdf", "score-sheets.pdf", "team-sheets.pdf", "kit.pdf"]


@pytest.fixture
def folder(demo_kit, tmp_path):
    """A kit that prints its first team."""
    write_files(
        tmp_path / "kit", {"kit.json": kit_json(replace(demo_kit, printed=(demo_kit.teams[0].name,)))}
    )
    return tmp_path / "kit"


@pytest.fixture(scope="module")
def one_card(demo_kit):
    return read.cards_of(demo_kit)[0]


def on_cards(kit, folder):
    text = "".join(read.texts((folder / "cards.pdf").read_bytes()))
    return [player.name for _, player in kit.players() if player.name.replace(" ", "") in text]


def test_it_prints_the_whole_set_and_binds_it_in_order(demo_kit, folder):
    run = kitgen("print", folder, "--json")
    assert set(run.json["files"]) == {str(folder / name) for name in PAGE_FILES if name != "report.pdf"}
    assert on_cards(demo_kit, folder) == [player.name for player in demo_kit.teams[0].players]
    cards, basic, rules, scores, teams, bound = (
        read.texts((folder / name).read_bytes()) for name in WHOLE_SET
    )
    assert bound == basic + rules + cards + teams + scores
    assert not read.unembedded_fonts((folder / "kit.pdf").read_bytes())


def test_it_prints_a_hand_edit_and_leaves_it_alone(folder):
    data = json.loads((folder / "kit.json").read_bytes())
    player = data["teams"][0]["players"][0]
    player["free_throw"] = 50
    (folder / "kit.json").write_text(edited := json.dumps(data))
    (path,) = kitgen("print", folder, "--player", player["name"].upper(), "--json").json["files"]
    assert "missesonA–2♥" in read.texts(Path(path).read_bytes())[0]
    assert (folder / "kit.json").read_text() == edited


@pytest.mark.parametrize("part", ["players", "teams", "top", "kids"])
def test_a_part_of_the_kit_never_replaces_the_whole(demo_kit, folder, part):
    whole = dict.fromkeys(PAGE_FILES, b"the whole kit")
    write_files(folder, whole)
    team = demo_kit.teams[1]
    choices = {"players": [team.players[0].name], "teams": [team.name], "top": 2, "kids": True}
    printed = print_kit(folder, **{part: choices[part]})
    assert printed.folder.parent == folder / "extra-prints" and (printed.folder / "cards.pdf").is_file()
    assert {name: (folder / name).read_bytes() for name in whole} == whole


def test_after_a_print_every_file_of_ours_is_current_or_gone(demo_kit, folder):
    others = {"basic-game.html": b"old", "report.pdf": b"old", "extra-prints/top-1/cards.pdf": b"old"}
    write_files(folder, others)
    card = [demo_kit.teams[0].players[0].name]
    print_kit(folder, players=card)
    assert all((folder / name).exists() for name in others)
    write_files(folder, {"kit.json": kit_json(replace(demo_kit, title="Changed"))})
    printed = print_kit(folder, players=card)
    assert set(folder.rglob("[!.]*.*")) == {folder / "kit.json", *printed.paths}


def test_a_set_for_another_computer_names_no_folder_of_this_one(folder, tmp_path):
    own, portable = (
        b"".join(path.read_bytes() for path in print_kit(folder, layout="tts", top=1, portable=each).paths)
        for each in (False, True)
    )
    assert tmp_path.name.encode() in own and tmp_path.name.encode() not in portable


@pytest.mark.parametrize("card", [None, "poker", "sleeve", "tarot"])
@pytest.mark.parametrize("theme", Templates().names("theme"))
@pytest.mark.parametrize("layout", Templates().names("layout"))
def test_every_mix_of_layout_theme_and_size_prints_at_that_size_or_is_refused(
    demo_kit, one_card, layout, theme, card
):
    size = card or ("tarot" if theme == "large-print" else "poker")
    asked = PrintOptions(layout=layout, theme=theme, card=card)
    look = make_look(demo_kit, asked)
    if (layout == "sheet" and size != "poker") or (
        size == "sleeve" and layout in ("shop", "images", "tts", "box")
    ):
        with pytest.raises(InputError, match=f"--layout {layout}"):
            layout_for(asked, look)
        return
    settings = replace(layout_for(asked, look), dots_per_inch=50)
    files = layout_files(demo_kit, [one_card], look, settings)
    assert not look.type.take_notes()
    inches = {"poker": (2.5, 3.5), "sleeve": (2.42, 3.42), "tarot": (2.75, 4.75)}[size]
    if layout in ("images", "tts"):
        width, height = Image.open(io.BytesIO(next(iter(files.values())))).size
        bleed = 0.25 if layout == "images" else 0
        assert width / height == pytest.approx((inches[0] + bleed) / (inches[1] + bleed), abs=0.01)
    elif layout == "shop":
        trim = PdfReader(io.BytesIO(files["cards.pdf"])).pages[0].trimbox
        assert (trim.width / 72, trim.height / 72) == pytest.approx(inches)
    elif layout != "sheet":
        (cut,) = next(read.cut_out(page) for page in read.pages(files["cards.pdf"]))
        sides = 2 if layout == "fold" else 1
        assert (cut.width / 72, cut.height / 72 / sides) == pytest.approx(inches, abs=0.01)


@pytest.mark.parametrize("layout", [name for name in Templates().names("layout") if name != "tts"])
def test_every_physical_layout_is_a_whole_game_with_a_page_that_says_how_to_print_it(
    folder, tmp_path, layout
):
    write_files(tmp_path / "order", {"tuck-box.pdf": b"of an earlier order"})
    printed = print_kit(folder, tmp_path / "order", layout=layout, top=1)
    files = {path.name: path.read_bytes() for path in printed.folder.glob("*.pdf")}
    assert {"rules.pdf", "team-sheets.pdf", "score-sheets.pdf", "team-pages.pdf"} <= set(files)
    assert ("cards.pdf" in files) == (layout != "images") and ("tuck-box.pdf" in files) == (layout == "box")
    (guide,) = read.texts(files.pop("print-guide.pdf"))
    assert all(name in guide for name in files)
    if layout == "shop":
        assert not [name for name in files if re.search(rb"[\d.] rg\s", b" ".join(read.streams(files[name])))]


def test_top_keeps_each_teams_most_used_players(demo_kit, folder):
    one, other = demo_kit.teams[2:4]
    run = kitgen(
        "print",
        folder,
        "--layout",
        "duplex",
        "--team",
        one.name,
        "--team",
        other.name,
        "--top",
        5,
        "-o",
        folder,
    )
    kept = on_cards(demo_kit, folder)
    assert len(kept) == 10 and "--top" in run.err
    for team in (one, other):
        use = {player.name: team.plan.stretches_of(player.name) for player in team.players}
        assert min(use[name] for name in use if name in kept) >= max(
            use[name] for name in use if name not in kept
        )


def test_cards_can_be_chosen_by_team_and_player(demo_kit, folder, tmp_path):
    pairs = [(team.name, team.players[3].name) for team in demo_kit.teams[4:6]]
    assert print_kit(folder, tmp_path / "changed", players=pairs).cards == 2
    assert on_cards(demo_kit, tmp_path / "changed") == [name for _, name in pairs]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--layout", "dupelx"], 'Did you mean "duplex"'),
        (["--theme", "lowink"], 'Did you mean "low-ink"'),
        (["--paper", "legal"], "letter, a4"),
        (["--team", "Nobody"], 'no team "Nobody"'),
        (["--player", "Nobody"], 'no player "Nobody"'),
        (["--top", "0"], "1 or more"),
        (["--layout", "duplex", "--flip", "over"], "long or short"),
        (["--layout", "box", "--kids"], "for the full game"),
        (["--offset", "1,1"], "--layout duplex"),
        (["--layout", "duplex", "--offset", "left"], "as in --offset 1.5,-2"),
        (["--layout", "duplex", "--offset", "30,0"], "-8 to 8"),
        (["--layout", "duplex", "--offset", "nan,0"], "-8 to 8"),
        (["--templates", "nowhere"], "no folder nowhere"),
        (["--logos", "nowhere"], "no folder nowhere"),
    ],
)
def test_bad_options_name_their_fix_and_write_nothing(folder, options, complaint):
    run = kitgen("print", folder, *options)
    assert run.status == 2 and complaint in run.err
    assert not list(folder.glob("*.pdf"))


def test_someone_elses_file_is_replaced_only_by_force(demo_kit, folder):
    (folder / "cards.pdf").write_text("mine")
    command = ("print", folder, "--player", demo_kit.teams[0].players[0].name, "-o", folder)
    assert kitgen(*command).status == 2
    assert (folder / "cards.pdf").read_text() == "mine"
    assert kitgen(*command, "--force").status == 0
    assert (folder / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_a_smaller_set_of_images_clears_our_earlier_ones_only(folder):
    write_files(folder, {"images/shop/fronts/002-gone.png": b"ours"})
    (folder / "images" / "mine.png").write_text("mine")
    kept = print_kit(folder, folder, layout="images", top=1).paths
    kept = [path for path in kept if path.suffix == ".png"]
    assert set(folder.rglob("*.png")) == {*kept, folder / "images" / "mine.png"}


def test_a_picture_that_is_named_for_nobody_is_reported(folder, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "Nobody.png")
    (note,) = print_kit(folder, layout="shop", photos=tmp_path).notes
    assert "Nobody.png is named for no player" in note


def test_the_same_kit_gives_the_same_bytes_in_another_process(folder):
    script = """if True:
        import hashlib, sys
        from kitgen.api.printing import print_kit
        for layout in ("box", "tts"):
            for path in print_kit(sys.argv[1], layout=layout, top=1).paths:
                print(layout, path.name, hashlib.sha256(path.read_bytes()).hexdigest())
    """
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, folder], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and b"booklet.pdf" in first


def test_a_card_can_be_had_as_a_picture(demo_kit):
    team = demo_kit.teams[0]
    first, second = (card_png(demo_kit, team.name, player.name) for player in team.players[:2])
    assert Image.open(io.BytesIO(first)).size == (750, 1050)
    assert first != second
