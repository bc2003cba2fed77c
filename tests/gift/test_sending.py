"""The mail merge: clean addresses, no formulas, and the manual's mail tool against a server on loopback."""

import email
import socket
import stat
import subprocess
import sys
from email import policy

import pytest
from aiosmtpd.controller import Controller

from kitgen.game.errors import InputError
from kitgen.gift import GiftOptions, make_gifts
from tests.gift.lists import as_list, merge_rows
from tests.helpers import ROOT
from tests.test_docs import blocks

LIST = [
    ("Email Address", "Name", "Remark", "file"),
    ("mailto:lukasz@example.com", "Łukasz Sørensen", "=1+1", "theirs"),
    ("o'neal@example.com;", "Shay O'Neal", "@home; 'quoted'", ""),
    ("+cy@example.com", "Cy", "", ""),
    *((f"filler{at}@example.com", "", "x" * 500, "") for at in range(2)),
    ("Di Lee <di@example.com>", "", '"VIP","since 2020", 6\' 5"', ""),
]
SENT_TO = [
    "lukasz@example.com",
    "o'neal@example.com",
    "+cy@example.com",
    "filler0@example.com",
    "filler1@example.com",
    "di@example.com",
]


@pytest.fixture(scope="module")
def gifts(small_kit, tmp_path_factory):
    return make_gifts(
        small_kit, as_list(*LIST), tmp_path_factory.mktemp("send"), GiftOptions(basic=True, web=True)
    )


def test_the_sheet_has_clean_addresses_and_no_formula(gifts):
    rows = merge_rows(gifts.folder)
    assert list(rows[0]) == ["Email Address", "Name", "Remark", "original file", "email", "file", "web_file"]
    assert [row["email"].strip("<>") for row in rows] == SENT_TO
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    assert rows[0]["file"].startswith("lukasz-sorensen-")
    assert rows[-1]["Remark"] == "“VIP”,“since 2020”, 6' 5”"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_sheet(gifts):
    assert stat.S_IMODE((gifts.folder / "mail-merge.csv").stat().st_mode) == 0o600


def statuses(*each):
    return as_list(
        ("email", "name", "status"), *((f"r{at}@example.com", f"R{at}", own) for at, own in enumerate(each))
    )


def test_a_second_run_leaves_nothing_for_those_who_have_left(small_kit, tmp_path):
    def run(*each, **options):
        return make_gifts(small_kit, statuses(*each), tmp_path, basic=True, web=True, **options)

    def interrupt(task, done, total):
        if task == "Making the gifts":
            raise KeyboardInterrupt

    def found():
        return sorted(path.name[:2] for path in tmp_path.glob("[!.]*"))

    run("active", "active", "active", dry_run=True)
    run("active", "active", "active")
    (tmp_path / "my-own.pdf").write_bytes(b"mine")
    assert run("abgemeldet", "active").removed == 2
    assert found() == ["ma", "my", "r1", "r1"]
    assert [row["name"] for row in merge_rows(tmp_path)] == ["R1"]
    with pytest.raises(KeyboardInterrupt):
        run("active", "left", progress=interrupt)
    assert found() == ["my"]
    run("active", "left", keep_lapsed=True)
    assert [row["lapsed"] for row in merge_rows(tmp_path)] == ["", "the column “status” says “left”"]
    with pytest.raises(InputError, match="nobody"):
        run("left", "left")
    assert found() == ["my"]


def test_the_manuals_mail_tool_sends_each_subscriber_their_own_files(gifts):
    received = {}

    class Inbox:
        async def handle_DATA(self, server, session, envelope):
            message = email.message_from_bytes(envelope.content, policy=policy.default)
            attached = {
                part.get_filename(): part.get_payload(decode=True)
                for part in message.walk()
                if part.get_filename()
            }
            received[tuple(envelope.rcpt_tos)] = attached
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    manual, folder = ROOT / "docs" / "send-gifts.md", gifts.folder
    template = blocks(manual, "text")[0].replace("{{ file }}", "{{ file }}\nATTACHMENT: {{ web_file }}")
    (folder / "mailmerge_template.txt").write_text(template)
    (folder / "mailmerge_server.conf").write_text(f"[smtp_server]\nhost = 127.0.0.1\nport = {port}\n")
    server = Controller(Inbox(), hostname="127.0.0.1", port=port)
    server.start()
    try:
        _, *options = blocks(manual, "console")[0].splitlines()[1].split()
        subprocess.run(
            [sys.executable, "-c", "from mailmerge.__main__ import main; main()", *options],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    finally:
        server.stop()
    assert received == {
        (address,): {row[each]: (folder / row[each]).read_bytes() for each in ("file", "web_file")}
        for address, row in zip(SENT_TO, merge_rows(folder), strict=True)
    }
