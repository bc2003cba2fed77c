"""What the web page's file holds. tests/web plays it."""

import random
from dataclasses import replace

import pytest
from PIL import Image

from kitgen.game.basic import BasicGame
from kitgen.game.meeting import Terms
from kitgen.model.basic.pages import team_pages
from kitgen.render.basic.web import Front, WebPage
from kitgen.render.canvas.pictures import pictures_in
from kitgen.render.look import make_look
from tests.makers import make_team


@pytest.fixture(scope="module")
def pages(demo_kit):
    return team_pages(demo_kit, demo_kit.teams)


def test_it_has_the_givers_title_color_letter_and_links_and_the_credit(pages):
    game = BasicGame((replace(pages[0], credit="Statistics from Example."), pages[1]))
    front = Front(giver="Sam & Co", letter="See *you*\nsoon", links=(("Print it", "gift.pdf"),))
    page = WebPage(pages, make_look(title='Hoops "Live"', color="#7a1f5c")).html(game, front)
    assert '<meta property="og:title" content="Hoops &#34;Live&#34;">' in page
    assert '<meta property="og:description" content="A gift from Sam &amp; Co.' in page
    assert "See <em>you</em><br>" in page and '<a href="gift.pdf">Print it</a>' in page
    assert "#7a1f5c" in page and "Statistics from Example." in page


def test_a_copy_holds_nothing_of_an_earlier_reader_nor_its_own_key(pages):
    site, game = WebPage(pages, make_look()), BasicGame((pages[0], pages[1]))
    assert "Zebulon" in site.html(game, Front(reader="Zebulon Quill"))
    page = site.html(game, Front(reader="Ana", key="ana@example.org"))
    assert "Zebulon" not in page and "example.org" not in page


def test_it_is_under_300_kb_with_30_teams_a_logo_and_a_photo_for_each_of_36_children(
    demo_kit, pages, tmp_path
):
    teams = make_team("Owls", size=18), make_team("Hawks", size=18)
    noise = Image.frombytes("RGB", (72, 72), random.Random(0).randbytes(72 * 72 * 3))  # no photo is worse
    for name in ("mark", *(player.name for team in teams for player in team.players)):
        noise.save(tmp_path / f"{name}.png")
    owls, hawks = team_pages(replace(demo_kit, teams=teams, results=()), teams, kids=True)
    look = replace(make_look(mark=tmp_path / "mark.png"), photos=pictures_in(tmp_path))
    page = WebPage([owls, hawks] * 15, look).html(BasicGame((owls, hawks), Terms(kids=True)))
    assert page.count("data:image/jpeg") == 37 and len(page.encode()) < 300_000
