"""Nobody who has left, or never confirmed, is read as a subscriber."""

import pytest

from kitgen.stats.subscribers import read_subscribers
from tests.stats.samples import said, upload

LAPSED = [
    (
        "subscriber_type",
        "regular",
        "unsubscribed,undeliverable,complained,removed,unactivated,blocked,spammy",
    ),
    ("status", "active", "inactive,pending,Cancelled,hard_bounce,junk,unconfirmed,invalid,Not subscribed"),
    ("Patron Status", "", "Former patron,Declined patron"),
    ("email_disabled", "false", "true,1"),
    ("Confirmed", "yes", "no,FALSE"),
    ("Subscribed", "2024-01-05", "false"),
    ("unsubscription_date", "", "2024-01-01"),
]


@pytest.mark.parametrize(("column", "current", "lapsed"), LAPSED)
def test_each_way_of_leaving_is_known(column, current, lapsed):
    rows = [f"r{at}@example.com,{status}" for at, status in enumerate([current, *lapsed.split(",")])]
    found = read_subscribers(upload("\n".join([f"email,{column}", *rows])))
    assert [person.email for person in found.people] == ["r0@example.com"]
    assert (found.lapsed, found.notes) == (len(rows) - 1, ())


def test_any_one_column_may_say_no():
    content = "email,type,status\na@example.com,paid,active\nb@example.com,paid,unsubscribed"
    assert [person.row for person in read_subscribers(upload(content)).people] == [2]


@pytest.mark.parametrize("order", [1, -1])
def test_an_unsubscribe_wins_over_another_row_for_the_same_address(order):
    rows = ["left@example.com,active", "mailto:Left@Example.com;,unsubscribed"][::order]
    found = read_subscribers(upload("\n".join(["email,status", *rows, "a@example.com,active"])))
    assert ([person.email for person in found.people], found.lapsed) == (["a@example.com"], 1)
    assert said(found.notes, "no gift", "left@example.com")


def test_an_unknown_status_is_said_once_with_its_rows():
    found = read_subscribers(
        upload("email,status\na@example.com,vip\nb@example.com,active\nc@example.com,vip")
    )
    [note] = found.notes
    assert 'rows 2, 4: the status "vip" is unknown' in note
    assert len(found.people) == 3


@pytest.mark.parametrize("content", ["email\na@example.com", "email,status\na@example.com,"])
def test_a_list_with_no_statuses_is_said(content):
    assert said(read_subscribers(upload(content)).notes, "no status")


@pytest.mark.parametrize(
    ("column", "stays", "left"),
    [
        ("Email Permission Status", "Implied", "Unsubscribed"),
        ("Email Marketing Consent", "SUBSCRIBED", "NEVER_SUBSCRIBED"),
        ("GDPR consent", "2024-01-05", "withdrawn"),
        ("wantsNewsletter", "yes", "no"),
        ("HasOptedOutOfEmail", "false", "true"),
        ("Global unsubscribe date", "", "2024-01-05"),
        ("Zustand", "left a kind review", "cancelled"),
        ("Remarks", "see https://example.com/unsubscribe", "Wrote in May: do not email"),
    ],
)
def test_a_column_of_any_name_may_say_no_and_is_then_named(column, stays, left):
    rows = f"email,name,Status,{column}\na@example.com,Al,active,{stays}\nb@example.com,Bo,active,{left}"
    found = read_subscribers(upload(rows))
    assert ([person.name for person in found.people], found.lapsed) == (["Al"], 1)
    [note] = found.notes
    assert f'row 3: no gift, because the column "{column}"' in note


def test_columns_about_other_things_take_nobodys_gift():
    header = "email,name,status,Accepts SMS Marketing,Last Charge Status,Hand,Unsubscribe link,OPTIN_IP,VIP"
    found = read_subscribers(upload(f"{header}\nunsub@example.com,Left,active,no,Declined,left,u/1,::1,no"))
    assert (len(found.people), found.notes) == (1, ())
