"""The edition for everybody, and its folder for a link."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.game.errors import InputError
from kitgen.gift import make_gifts, public_gift
from tests.gift.lists import listing
from tests.helpers import kitgen
from tests.render.sheet_reader import texts

FOLDER = ["gift.pdf", "index.html", "team-pages.pdf"]


def everything_in(pdf):
    """Its text, its metadata and its bookmarks."""
    reader = PdfReader(io.BytesIO(pdf))
    return "".join([*texts(pdf), str(dict(reader.metadata)), str(reader.outline)]).replace(" ", "")


def test_the_folder_for_a_link_has_the_league_and_no_guest_in_anyones_place(demo_built, tmp_path):
    words = ("--from", "<b>Us</b>", "--title", "<i>Ball</i>", "--message", "<script>alert(1)</script> *Hi*")
    said = kitgen(
        "gift", demo_built.folder, "--public", "--web", "--basic", "--paper", "a4", *words, "-o", tmp_path
    )
    assert (said.status, sorted(path.name for path in tmp_path.glob("[!.]*"))) == (0, FOLDER)
    gift, html, league = ((tmp_path / name).read_bytes() for name in FOLDER)
    cover, home, *_ = pages = texts(gift)
    assert ("Dearreader," in cover, "No." in cover, "GuestStar" in "".join(pages)) == (True, False, False)
    assert all(player.name.replace(" ", "") in home for player in demo_built.kit.teams[0].lineups()[0])
    assert {tuple(sorted(map(round, page.mediabox[2:]))) for page in PdfReader(io.BytesIO(gift)).pages} == {
        (595, 842)
    }
    for team in demo_built.kit.teams:
        assert team.title.encode() in html
        assert team.title.replace(" ", "") in everything_in(league)
    assert all(
        each in html for each in (b'href="gift.pdf"', b'href="team-pages.pdf"', b"*Hi*", b"&lt;i&gt;Ball")
    )
    assert not [each for each in (b"<b>Us", b"<i>Ball", b"<script>alert") if each in html]


def test_a_dry_run_writes_nothing(demo_built, tmp_path):
    said = kitgen("gift", demo_built.folder, "--public", "--basic", "--dry-run", "-o", tmp_path / "out")
    assert (said.status, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize("kids", [False, True])
def test_children_are_shown_only_by_jersey_and_number(small_kit, tmp_path, kids):
    first, second = small_kit.teams
    unnumbered = replace(second, players=tuple(replace(each, number="") for each in second.players))
    kit = replace(
        small_kit, teams=(first, unnumbered), rules=replace(small_kit.rules, everyone_plays=not kids)
    )
    (tmp_path / "photos").mkdir()
    for name in (first.players[0].name, first.players[0].number):
        Image.new("RGB", (30, 40), "tan").save(tmp_path / "photos" / f"{name}.jpg")
    public_gift(kit, tmp_path / "out", web=True, kids=kids, photos=tmp_path / "photos")
    gift, html, league = ((tmp_path / "out" / name).read_bytes() for name in FOLDER)
    shown = everything_in(gift) + everything_in(league) + html.decode()
    names = {word for _, player in kit.players() for word in player.name.split() if len(word) > 4}
    assert [name for name in names if name in shown or json.dumps(name)[1:-1] in shown] == []
    assert f"#{first.players[0].number}" in texts(gift)[1]
    assert (b"/Image" in gift.replace(b"/ImageB /ImageC /ImageI", b""), b"image/jpeg" in html) == (
        False,
        False,
    )


def test_private_gifts_and_a_folder_for_a_link_never_share_a_folder(small_kit, tmp_path):
    make_gifts(small_kit, listing(1), tmp_path / "private", basic=True)
    with pytest.raises(InputError, match=r"mail-merge\.csv.* would be published"):
        public_gift(small_kit, tmp_path / "private", basic=True, web=True, force=True)
    public_gift(small_kit, tmp_path / "site", basic=True, web=True)
    with pytest.raises(InputError, match="folder for a link"):
        make_gifts(small_kit, listing(1), tmp_path / "site", basic=True)
    public_gift(small_kit, tmp_path / "site", basic=True)
    assert [path.name for path in (tmp_path / "site").glob("[!.]*")] == ["gift.pdf"]


def test_the_credit_for_the_statistics_is_carried(small_kit, tmp_path):
    public_gift(replace(small_kit, credit="Figures from the Almanac"), tmp_path, basic=True, web=True)
    assert "FiguresfromtheAlmanac" in texts((tmp_path / "gift.pdf").read_bytes())[0]
    assert "Figures from the Almanac" in (tmp_path / "index.html").read_text("utf-8")
