"""`kitgen print`, and the calls behind it."""

import io
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image

from kitgen.api.printing import card_png, print_kit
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


def on_cards(kit, folder):
    text = "".join(read.texts((folder / "cards.pdf").read_bytes()))
    return [player.name for _, player in kit.players() if player.name.replace(" ", "") in text]


def test_it_prints_the_whole_set_and_binds_it_in_order(demo_kit, folder):
    run = kitgen("print", folder, "--json")
    assert run.json["files"] == [str(folder / name) for name in WHOLE_SET]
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
    assert kitgen("print", folder, "--player", player["name"].upper()).status == 0
    assert "missesonA–2♥" in read.texts((folder / "cards.pdf").read_bytes())[0]
    assert (folder / "kit.json").read_text() == edited
    assert not (folder / "rules.pdf").exists()


def test_top_keeps_each_teams_most_used_players(demo_kit, folder):
    one, other = demo_kit.teams[2:4]
    run = kitgen("print", folder, "--layout", "duplex", "--team", one.name, "--team", other.name, "--top", 5)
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


def test_someone_elses_file_is_replaced_only_by_force(folder):
    (folder / "cards.pdf").write_text("mine")
    assert kitgen("print", folder, "--layout", "shop").status == 2
    assert (folder / "cards.pdf").read_text() == "mine"
    assert kitgen("print", folder, "--layout", "shop", "--force").status == 0
    assert (folder / "cards.pdf").read_bytes().startswith(b"%PDF")


def test_a_smaller_set_of_images_clears_our_earlier_ones_only(folder):
    print_kit(folder, layout="images", top=2)
    (folder / "images" / "mine.png").write_text("mine")
    kept = print_kit(folder, layout="images", top=1).paths
    assert set(folder.rglob("*.png")) == {*kept, folder / "images" / "mine.png"}


def test_a_picture_that_is_named_for_nobody_is_reported(folder, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "Nobody.png")
    (note,) = print_kit(folder, layout="shop", photos=tmp_path).notes
    assert "Nobody.png is named for no player" in note


def test_the_same_kit_gives_the_same_bytes_in_another_process(folder):
    script = """if True:
        import hashlib, sys
        from kitgen.api.printing import print_kit
        for layout in ("home", "duplex", "fold", "sheet", "shop", "box", "tts"):
            for path in print_kit(sys.argv[1], layout=layout, top=2).paths:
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
