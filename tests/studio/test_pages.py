"""The guards, and what the pages do with bad input. No socket is opened but the test's own."""

import io
import json
import re
import socket
from html import unescape

import pytest

from kitgen.check.report import Finding
from kitgen.game.messages import option
from kitgen.store.kit_file import load_kit
from kitgen.studio.app import MOST_BYTES
from kitgen.studio.folders import KitFolders
from kitgen.studio.words import SETTINGS, in_page_words
from tests.helpers import kitgen
from tests.studio.tab import Tab, client_with_key, started, unzipped

CARD = "/kits/demo/card?team=Harbor City&player=Andre Whitlow"
EDIT = {"change": "ranges", "free_throw": "10"}


@pytest.fixture
def client(demo_folder):
    return client_with_key(demo_folder.parent)


def finished(client, started):
    """The page that a job ends on."""
    return Tab(None, client).open(started.location).wait()


def hand_in(client, table):
    return client.post("/drafts", data={"table": table}).location


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com:8052"},
        {"Origin": "http://example.com"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_hosts_and_origins_can_neither_read_nor_edit(client, demo_folder, demo_kit, headers):
    assert client.get("/kits/demo/files/kit.json", headers=headers).status_code == 403
    assert client.post(CARD, data=EDIT, headers=headers).status_code == 403
    assert load_kit(demo_folder) == demo_kit


def test_without_the_key_nothing_is_shown_or_changed(demo_folder, demo_kit):
    stranger = started(demo_folder.parent).test_client()
    for address in ("/", "/?key=", "/?key=wröng", "/kits/demo/gift", "/kits/demo/files/kit.json", "/nowhere"):
        assert stranger.get(address).status_code == 403, address
    assert stranger.post(CARD, data=EDIT).status_code == 403
    assert load_kit(demo_folder) == demo_kit


def test_the_key_outlasts_a_restart_and_only_its_owner_can_read_it(client, demo_folder, tmp_path_factory):
    client.application = started(demo_folder.parent)
    assert client.get("/kits/demo/gift").status_code == 200
    assert (demo_folder.parent / ".kitgen-studio" / "key").stat().st_mode & 0o077 == 0
    client.application = started(tmp_path_factory.mktemp("other"))
    assert client.get("/").status_code == 403


def test_the_key_that_a_browser_is_started_with_works_once(tmp_path):
    app = started(tmp_path)
    app.extensions["studio"].spare_key = "once"
    first, second = app.test_client(), app.test_client()
    assert [each.get("/?key=once").status_code for each in (first, second, first)] == [200, 403, 200]


def test_its_own_pages_can_edit_and_a_link_from_elsewhere_opens_the_first_page(client, demo_folder):
    own = {"Host": "localhost:8052", "Origin": "http://localhost:8052", "Sec-Fetch-Site": "same-origin"}
    assert client.post(CARD, data=EDIT, headers=own).status_code == 303
    assert load_kit(demo_folder).team("Harbor City").player("Andre Whitlow").free_throw == 10
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=link).status_code == 200


@pytest.mark.parametrize("address", ["/", "/nowhere", CARD, "/kits/demo/print", "/kits/demo/gift"])
def test_a_page_may_load_only_the_studios_own_files(client, address):
    page = client.get(address)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'"}
    assert not re.search(r'(src|href|action)="(\w+:)?//|style=|<script>', page.text)


def test_an_upload_over_the_limit_is_refused_with_the_limit(client):
    assert MOST_BYTES > 120e6  # a college season
    page = client.post(
        "/drafts",
        content_type="multipart/form-data; boundary=x",
        environ_overrides={"CONTENT_LENGTH": str(MOST_BYTES + 1)},
    )
    assert page.status_code == 413
    assert f"{SETTINGS['upload_mb']} MB" in page.text


def test_nothing_outside_a_kit_is_served(demo_folder, tmp_path):
    kits = tmp_path / "kits"
    kits.mkdir()
    kit = demo_folder.rename(kits / "demo")
    for path in (tmp_path / "private.pdf", tmp_path / "kit.json", kit / "notes.txt", kit / "cards.pdf"):
        path.write_text("private")
    (kit / "link.pdf").symlink_to(tmp_path / "private.pdf")
    (kits / "linked").symlink_to(tmp_path)
    client = client_with_key(kits)
    with client.get("/kits/demo/files/cards.pdf") as served:
        assert served.text == "private"
    for address in (
        "/kits/demo/files/../../private.pdf",
        "/kits/demo/files/..%2F..%2Fprivate.pdf",
        f"/kits/demo/files/{tmp_path}/private.pdf",
        "/kits/demo/files/link.pdf",
        "/kits/demo/files/notes.txt",
        "/kits/demo/files/.kitgen-files.json",
        "/kits/../files/private.pdf",
        "/kits/linked/files/private.pdf",
        "/static/../studio.toml",
    ):
        assert client.get(address, follow_redirects=True).status_code == 404, address


def test_a_kits_name_and_its_rules_are_never_paths(client, demo_folder):
    build = hand_in(client, "Player,Games,Points\nAna,10,90") + "/build"
    assert client.post(build, data={"rules": str(demo_folder / "kit.json")}).status_code == 400
    assert KitFolders(demo_folder.parent).new_folder("../demo").path == demo_folder.with_name("demo-2")


def test_a_column_that_passes_over_a_field_gives_it_back(client):
    address = hand_in(client, "Player,Games,Tally,Other\nAna,10,91,33\nBo,10,52,34")
    for column, field, points in (("Tally", "points", 91), ("Other", "points", 33), ("Other", "fouls", 91)):
        page = client.post(address, data={f"column:{column}": field}, follow_redirects=True)
        assert f"<td>{points}</td>" in page.text


@pytest.mark.parametrize(
    "table",
    [
        "Who,Games,Points\nAna,10,90",
        "Player,Games,Tally\nAna,10,90",
        "Player,Games,Total\nAna,10,90",
        "Player,Games,Points,Points\nAna,10,90,40",
        "Player,Points\nAna,9.5\nBo,4.2",
        "Player,Season,Games,Points\nAna,2023,10,90\nAna,2024,10,80",
    ],
)
def test_a_file_that_needs_a_hand_is_never_told_to_use_a_flag(client, table):
    page = client.get(hand_in(client, table))
    assert 'class="notice' in page.text
    assert "--" not in page.text


def test_a_column_that_is_known_by_its_neighbors_is_shown_as_it_was_read(tmp_path):
    tab = Tab(tmp_path).open("/").press("Read the table", table=",Games,FG,FT,Total\nAna,10,40,10,90")
    fields = [tab.value(f"column:{name}")[0] for name in ("column 1", "Games", "FG", "FT", "Total")]
    assert fields == ["name", "games", "field_goals", "free_throws", "points"]


def test_advice_that_the_studio_has_no_control_for_is_left_out():
    message = "It was left alone. To replace it, add " + option("force") + ". Or rename it."
    assert in_page_words(message) == "It was left alone. Or rename it."


def test_a_mend_names_the_ranges_as_the_page_does():
    mend = "Move 2 from " + option("two") + " to " + option("missed_three") + "."
    assert (
        in_page_words(Finding("true", "error", mend, "Owls")) == "Owls: Move 2 from “+2” to “Missed three”."
    )


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"change": "ranges", "two": "many"}, "+2 needs a whole number"),
        ({"change": "grades", "twos": "nan"}, "Make it 1 to 10"),
        ({"change": "undo"}, "no edit to undo"),
    ],
)
def test_a_bad_edit_gets_a_message(client, form, message):
    page = client.post(CARD, data=form)
    assert page.status_code == 400
    assert message in page.text


def test_a_broken_kit_can_still_be_checked(client, demo_folder):
    data = json.loads((demo_folder / "kit.json").read_bytes())
    data["teams"][0]["players"][0]["card"]["two"] += 1
    (demo_folder / "kit.json").write_text(json.dumps(data))
    trouble = client.get("/kits/demo/").text
    assert "sum to 53" in trouble
    assert "kit.json" not in trouble
    page = finished(client, client.post("/kits/demo/check"))
    assert "Do not print yet" in page.text
    assert "sum to 53" in page.text


@pytest.mark.parametrize("layout", SETTINGS["layouts"])
def test_every_layout_has_a_preview(small, layout):
    client = client_with_key(small.parent)
    page = client.get(f"/kits/small/print?layout={layout}&theme=low-ink&paper=a4")
    address = unescape(re.search(r'src="([^"]*page\.png[^"]*)"', page.text)[1])
    assert client.get(address).data.startswith(b"\x89PNG")


def test_a_tabletop_set_comes_as_one_zip_that_holds_no_path_of_this_computer(tab):
    page = tab.follow("Print").press("Make the printout", layout="tts", teams="Harbor City")
    names = unzipped(page.download("Download all"))
    assert {name.rpartition(".")[2] for name in names} >= {"png", "json"}
    assert not [name for name, content in names.items() if tab.kits.name.encode() in content]


def test_a_logo_that_is_no_picture_is_named_and_the_message_is_kept(client):
    form = {"message": "Thank you all", "logo": (io.BytesIO(b"words"), "crest.png")}
    page = finished(client, client.post("/kits/demo/gift/proof", data=form))
    assert "picture crest.png" in page.text
    assert "Thank you all" in page.follow("Go back").text


def test_a_port_that_is_taken_gets_a_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = kitgen("studio", "--kits", tmp_path, "--port", taken.getsockname()[1], "--no-browser")
    assert run.status == 2
    assert "Choose another with --port" in run.err
