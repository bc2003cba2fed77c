import io
import re
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.check.cards import judge, standards
from kitgen.game.deck import label
from kitgen.game.errors import InputError
from kitgen.game.line import Grades
from kitgen.gift import GiftOptions, gift_proof, make_gifts, making
from kitgen.gift.edition import Edition
from kitgen.model.guest import guest_player
from kitgen.model.team_strength import rating
from kitgen.render.cards.words import LABELS
from tests.gift.lists import as_csv, as_list, listing, merge_rows
from tests.helpers import kitgen
from tests.render.paper_reader import pages, read_ladder
from tests.render.sheet_reader import assert_well_printed, texts

BASIC = GiftOptions(basic=True, web=True)
AWKWARD = ["../x", "CON", "</script>", "{{7*7}}", "=1+1"]
LIST = [
    ("email", "name", "team", "status", "threes"),
    ("ann@example.com", "Ann Şengün", "Granite Falls", "", "10"),
    ("ann2@example.com", "Ann Şengün", "Granite Falls", "", ""),
    ("nameless@example.com", "", "", "", ""),
    ("gone@example.com", "Gone Away", "", "unsubscribed", ""),
    ("not an address", "Bad Row", "", "", ""),
    ("zed@example.com", "Zed Quill", "Atlantis", "", ""),
]


def gift_files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("r*-*")}


def front_text(content):
    return texts(content)[0]


@pytest.fixture(scope="module")
def run(demo_built, tmp_path_factory):
    """The command's output, its folder, and each row of its mail merge with that row's gift."""
    home = tmp_path_factory.mktemp("gifts")
    (home / "list.csv").write_bytes(as_csv(LIST))
    Image.new("RGB", (900, 300), "teal").save(home / "logo.png")
    giver = ("--from", "Hoops & <Co>", "--logo", home / "logo.png", "--team", "herons", "--web")
    said = kitgen("gift", demo_built.folder, home / "list.csv", "-o", home / "out", *giver)
    out = home / "out"
    rows = [
        row | {"pdf": (out / row["file"]).read_bytes(), "html": (out / row["web_file"]).read_text("utf-8")}
        for row in merge_rows(out)
    ]
    return said, home, rows


def test_bad_and_lapsed_rows_are_reported_and_do_not_stop_the_rest(run):
    said, _, rows = run
    assert said.status == 0
    assert "1 lapsed address and 1 bad row" in said.out
    assert all(
        each in said.err for each in ("row 6", "gone@example.com (row 5)", '"unsubscribed"', "--accept")
    )
    assert 'Row 7: the favorite ("Atlantis") is no team of this kit' in said.err
    assert list(rows[0])[:-2] == [*LIST[0], "file", "web_file"]
    assert len(rows) == len({row["file"] for row in rows}) == 4


def test_a_gift_holds_all_that_a_game_needs(run, demo_kit):
    content = run[2][0]["pdf"]
    cover, home, away, more, *rest = texts(content)
    assert all(each in cover for each in ("AnnŞengün", "No.1of4", "Hoops&<Co>", "GraniteFalls"))
    assert all(each in cover for each in ("DearAnn,", "Printpages1to3Theyareallyouneed.Therestis"))
    assert ("AnnŞengün" in home, "AnnŞengün" in away, "AnnŞengün" in more) == (True, False, True)
    assert [len(page.images) for page in PdfReader(io.BytesIO(content)).pages[:4]] == [1] * 4
    teams = [team for team in demo_kit.teams if team.title.replace(" ", "") in cover]
    cards = "".join(page for page in rest[1:] if "FREETHROW" in page)
    assert len(teams) == 2
    assert all(player.name.replace(" ", "") in cards for team in teams for player in team.lineups()[0])
    starts = ["Quickstart", "Thefullgame", "Scoresheet", *(team.title.replace(" ", "") for team in teams)]
    assert all(any(page.startswith(start) for page in rest) for start in starts)
    assert len(content) < 1_000_000
    assert_well_printed(content, margin=11)


def test_whoever_the_plan_leaves_out_has_no_card_and_is_named_on_no_sheet(small_kit):
    team, other = small_kit.teams
    plan = replace(team.plan, substitutes=tuple((*names, "Benched") for names in team.plan.substitutes))
    team = replace(team, players=(*team.players, replace(team.players[-1], name="Benched")), plan=plan)
    printed = texts(gift_proof(replace(small_kit, teams=(team, other))).pdf)
    cards = "".join(page for page in printed[7:] if "FREETHROW" in page)
    assert all(name.replace(" ", "") in cards for each in (team, other) for name in each.plan.time_on_floor())
    assert "Benched" not in "".join(printed)


def test_the_subscribers_printed_card_is_checked_and_can_be_played(run, demo_kit):
    guest, joined = guest_player(demo_kit, demo_kit.team("Granite Falls"), Grades(threes=10))
    for page in pages(run[2][0]["pdf"]):
        if page.page_number == 4:
            [cut] = [box for box in page.rects if (round(box["width"]), round(box["height"])) == (180, 252)]
            printed = read_ladder(page.within_bbox((cut["x0"], cut["top"], cut["x1"], cut["bottom"])))
    ladder = guest.card.ladder()
    assert printed == {label(card): LABELS[each].replace(" ", "") for card, each in enumerate(ladder)}
    assert f"thatof{guest.name.replace(' ', '')}" in texts(run[2][0]["pdf"])[3]
    [standard] = [each for each in standards(demo_kit.with_team(joined)) if each.player == guest]
    assert judge(standard) is None


def test_with_no_name_the_greeting_is_neutral_and_with_no_team_the_default_is_used(run):
    nameless, unknown_team = (front_text(row["pdf"]) for row in run[2][2:4])
    assert "Dearreader," in nameless
    assert "nameless" not in nameless + run[2][2]["file"]
    assert "YoucoachtheAlderCreek" in nameless
    assert "YoucoachtheAlderCreek" in unknown_team


def test_no_gift_holds_an_address_or_anothers_name(run):
    for row in run[2][:4]:
        reader = PdfReader(io.BytesIO(row["pdf"]))
        everything = "".join(texts(row["pdf"])) + str(dict(reader.metadata)).replace(" ", "")
        others = {name.replace(" ", "") for _, name, *_ in LIST[1:] if name not in ("", row["name"])}
        assert [each for each in (*others, "@", "example.com") if each in everything] == []
        for word in ("eng\u00fcn", "eng\\u00fcn", "Quill", "Gone Away", "example.com"):
            assert word not in row["html"] or word[:3] in row["name"]


def test_awkward_names_stay_text_in_pages_file_names_and_the_mail_merge(small_kit, tmp_path):
    readers = as_list(("email", "name"), *((f"r{at}@example.com", name) for at, name in enumerate(AWKWARD)))
    out = make_gifts(small_kit, readers, tmp_path / "out", BASIC).folder
    ends_of_scripts = set()
    for name, row in zip(AWKWARD, merge_rows(out), strict=True):
        cover, home, _ = texts((out / row["file"]).read_bytes())
        assert (cover.count(name), name in home) == (3, True)  # the card, the headline and the greeting
        ends_of_scripts.add((out / row["web_file"]).read_text("utf-8").count("</script>"))
        assert re.fullmatch("[a-z0-9-]+-[0-9a-f]{12}.pdf", row["file"])
        assert row["name"] == ("'=1+1" if name == "=1+1" else name)
    assert (len(ends_of_scripts), list(tmp_path.iterdir())) == (1, [out])


def test_the_opponent_is_the_nearest_in_strength_unless_one_is_named(demo_kit):
    edition = Edition(demo_kit, replace(BASIC, opponent="Harbor City"))
    harbor, *others = demo_kit.teams
    assert {edition.opponent(team.name).name for team in others} == {harbor.name}
    gaps = {team.name: abs(rating(demo_kit, team) - rating(demo_kit, harbor)) for team in others}
    assert gaps[edition.opponent(harbor.name).name] == min(gaps.values()) < max(gaps.values())


def test_an_interrupted_run_leaves_whole_files_and_resumes_to_the_same_bytes(
    small_kit, tmp_path, monkeypatch
):
    def interrupt(task, done, total):
        if task == "Making the gifts" and done:
            raise KeyboardInterrupt

    monkeypatch.setattr(making, "_BATCH", 2)
    monkeypatch.setattr(making, "_WORTH_A_PROCESS", 2)
    with pytest.raises(KeyboardInterrupt):
        make_gifts(small_kit, listing(5), tmp_path / "a", BASIC, progress=interrupt)
    assert len(gift_files(tmp_path / "a")) == 4
    (tmp_path / "a" / ".kitgen-killed.part").write_bytes(b"%PDF-")
    resumed = make_gifts(small_kit, listing(5), tmp_path / "a", BASIC)
    assert (resumed.kept, resumed.made) == (2, 3)
    assert not list((tmp_path / "a").glob("*.part"))
    make_gifts(small_kit, listing(5), tmp_path / "b", BASIC, processes=2)
    assert gift_files(tmp_path / "a") == gift_files(tmp_path / "b")


def test_a_changed_gift_is_made_anew_and_an_edited_file_only_by_force(small_kit, tmp_path):
    [file] = make_gifts(small_kit, listing(1), tmp_path, BASIC).files
    assert make_gifts(small_kit, listing(1), tmp_path, replace(BASIC, giver="Someone new")).made == 1
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes() + b"signed")
    with pytest.raises(InputError, match="has been edited"):
        make_gifts(small_kit, listing(1), tmp_path, replace(BASIC, giver="Someone new"))
    assert (
        make_gifts(small_kit, listing(1), tmp_path, replace(BASIC, giver="Someone new"), force=True).made == 1
    )


def test_a_dry_run_lists_the_problems_and_makes_one_proof(demo_folder, tmp_path):
    (tmp_path / "list.csv").write_bytes(as_csv([*LIST, ("li@example.com", "ሰ", "", "", "")]))
    said = kitgen(
        "gift", demo_folder, tmp_path / "list.csv", "-o", tmp_path / "out", "--basic", "--dry-run", "--json"
    ).json
    assert (len(said["files"]), said["made"], said["lapsed"], len(said["problems"])) == (4, 0, 1, 1)
    assert any("No font has ሰ" in note for note in said["notes"])
    assert [path.name for path in (tmp_path / "out").glob("[!.]*")] == ["proof.pdf"]


def test_a_givers_own_letter_may_run_to_another_page(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text("Hi {{ first_name }}!\n\n" + "Many words. " * 400)
    proof = gift_proof(small_kit, "Kim Lee", replace(BASIC, letter=tmp_path / "letter.md"))
    cover, rest, *_ = texts(proof.pdf)
    assert all(each in cover for each in ("HiKim!", "Printpages1to4", "Takepage3"))
    assert (cover + rest).count("Many") == 400
    assert proof.notes == ["The letter is too long for the cover, so it takes another page."]


@pytest.mark.parametrize("letter", ["{{ email }}", "{% include 'letter.md' %}", "![](letter.md)"])
def test_a_letter_that_asks_for_the_address_or_a_file_is_refused_once(small_kit, tmp_path, letter):
    (tmp_path / "letter.md").write_text(letter)
    with pytest.raises(InputError) as refusal:
        make_gifts(small_kit, listing(3), tmp_path / "out", replace(BASIC, letter=tmp_path / "letter.md"))
    assert len(refusal.value.problems) == 1
    assert not (tmp_path / "out").exists()


def test_a_letter_that_fails_for_one_row_skips_only_that_row(small_kit, tmp_path):
    (tmp_path / "letter.md").write_text("{{ 1 // (number - 2) }}")
    gifts = make_gifts(small_kit, listing(3), tmp_path / "out", replace(BASIC, letter=tmp_path / "letter.md"))
    assert gifts.made == 2
    assert [problem[:6] for problem in gifts.problems] == ["Row 3:"]


def test_without_a_list_or_with_nobody_on_it_the_command_says_what_to_do(demo_folder, tmp_path):
    (tmp_path / "list.csv").write_bytes(as_csv([LIST[0], LIST[4]]))
    for arguments, advice in (((), "--public"), ((tmp_path / "list.csv",), "--keep-lapsed")):
        said = kitgen("gift", demo_folder, *arguments, "--basic", "-o", tmp_path / "out")
        assert said.status == 2
        assert advice in said.err
