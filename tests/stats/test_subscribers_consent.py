"""Only those who want mail are read as subscribers."""

import pytest

from kitgen.game.errors import InputError
from kitgen.stats.inputs import ListOptions
from kitgen.stats.subscribers import read_subscribers
from tests.helpers import SEASONS, needs_seasons
from tests.stats.samples import said, upload, workbook

SHARED = SEASONS / "made-up" / "subscribers"
# A heading, the cells that pass under it, and those that do not.
COLUMNS = [
    ("status", "active|Subscribed|yes|aktiv", "abgemeldet|deceased|doNotContact|validating|churned|vip||n/a"),
    ("status", "", "unsubscribed|moved away"),
    ("subscriber_type", "regular|upcoming|churned", "unactivated|spammy|blocked"),
    ("Mitgliedsstatus", "aktiv", "ruhend|ausgetreten"),
    ("Statut", "abonné|Actif", "désabonné|en attente"),
    ("Estado", "activo|activa|suscrito", "baja|pausado"),
    ("Stan", "aktywny|aktywna", "wypisany|zawieszony"),
    ("Статус", "подписан", "отписался|"),
    ("Subscribed", "2024-01-05|5/1/24|Jan 5, 2024|45296|TRUE", "false||until 2023, then left|maybe"),
    ("Wants newsletter", "x|✓|✔️|Yes please", "|-|no|❌|?"),
    ("Newsletter", "", "no"),
    ("Nieuwsbrief", "ja", "nee|"),
    ("Still a member?", "yes", "no|"),
    ("Member", "Ann Lee|", "resigned"),
    ("End date", "", "2024-05-02"),
    ("OK to email?", "Y", "N|"),
    ("Email Marketing Consent", "SUBSCRIBED|Implied", "NEVER_SUBSCRIBED|withdrawn"),
    ("Left", "|no|FALSE|-", "2024-05-02|yes|moved to Ohio"),
    ("cancelled_at", "|NULL", "2025-02-01"),
    ("EMAIL_BLACKLISTED", "No", "Yes"),
    ("HasOptedOutOfEmail", "false|0", "true|1"),
    ("Do not contact", "", "x"),
    ("Abgemeldet am", "", "03.04.2024"),
    ("Fecha de baja", "", "2024-04-03"),
    ("Deceased", "N", "Y"),
    ("Type", "Free|Yearly Subscriber|iOS plan|", "unsubscribed"),
    ("notes", "|left a kind review|see https://example.com/unsubscribe", "asked to be removed|please stop"),
    ("Misc", "met at the final|shortstop", "take me off your list|Don't email|passed away in May|gone"),
    ("Remarks", "likes the Knicks", "asked not to be emailed|wants out|quit in June|marked us as spam|RIP"),
    ("Membership", "current|Annual", "ended|none|expired|dormant"),
    ("Still reading?", "yes", "no|"),
    ("Dropped", "", "x"),
    ("Paused", "FALSE", "TRUE"),
    ("Goodbye date", "", "2026-03-01"),
    ("Bemerkung", "Trainerin", "bitte aus dem Verteiler nehmen|keine Mails mehr"),
    ("Name", "Ann Left|Gone|Franz List", "Bo (unsubscribed)"),
]


def rows_kept(content, **options):
    return [person.row for person in read_subscribers(upload(content), ListOptions(**options)).people]


@pytest.mark.parametrize(("heading", "passing", "failing"), COLUMNS)
def test_each_kind_of_column_passes_only_those_who_want_mail(heading, passing, failing):
    cells = [*passing.split("|"), *failing.split("|")]
    rows = [f'r{at}@example.com,"{cell}"' for at, cell in enumerate(cells)]
    found = read_subscribers(upload("\n".join([f"email,{heading}", *rows])))
    assert [cells[person.row - 2] for person in found.people] == passing.split("|")
    assert found.lapsed == len(failing.split("|"))
    assert all(each.column == heading and heading in each.reason for each in found.held_back)


@needs_seasons
@pytest.mark.parametrize(
    ("file", "kept"),
    [
        ("consent-blacklisted", [2]),
        ("consent-blank-tick", [2, 4]),
        ("consent-cancelled", [2]),
        ("consent-left-column", [2, 3, 6, 8, 9, 10, 11, 12, 13]),
        ("consent-notes", [2]),
        ("consent-unknown-statuses", [2]),
        ("buttondown", [2]),
        ("left-and-listed", [4]),
        ("other-statuses", [2]),
        ("patreon", [2, 5]),
    ],
)
def test_the_shared_lists(file, kept):
    assert [person.row for person in read_subscribers(SHARED / f"{file}.csv").people] == kept


def test_a_former_patron_who_is_a_free_member_is_still_a_member():
    rows = "a@example.com,Former patron,Yes\nb@example.com,Former patron,No\nc@example.com,Active patron,No"
    assert rows_kept("Email,Patron Status,Free Member\n" + rows) == [2, 4]


def test_a_tick_that_we_do_not_know_never_lets_the_blanks_pass():
    content = "email,Newsletter\na@example.com,예\nb@example.com,"
    assert (rows_kept(content), rows_kept(content, accept=["예"])) == ([], [2])


@pytest.mark.parametrize("order", [1, -1])
def test_an_unsubscribe_wins_over_another_row_for_the_same_address(order):
    rows = ["left@example.com,Al,active", "mailto:Left@Example.com;,Al,Jr,unsubscribed"][::order]
    assert rows_kept("\n".join(["email,name,status", *rows, "a@example.com,Bo,active"])) == [4]


def test_a_list_with_no_header_may_say_who_left():
    assert rows_kept("a@example.com\nb@example.com,Bo,unsubscribed") == [1]


def test_a_sheet_that_is_named_for_leaving_gets_nothing():
    sheets = {"Readers": [["email"], ["a@example.com"]], "Abgemeldet": [["email"], ["b@example.com"]]}
    assert [each.email for each in read_subscribers(upload(workbook(**sheets))).people] == ["a@example.com"]


def test_a_value_may_be_accepted_and_a_column_ignored():
    content = """
        email,Status,Notes
        a@example.com,VIP,
        b@example.com,active,never stop writing
        c@example.com,,
        d@example.com,VIP,remove me
    """
    vip, blank, *_ = held_back = read_subscribers(upload(content)).held_back
    assert (vip.rows, vip.emails, vip.value) == ([2, 5], ["a@example.com", "d@example.com"], "VIP")
    assert rows_kept(content, accept=["vip"]) == rows_kept(content, accept=[vip.accept]) == [2]
    assert rows_kept(content, accept=[blank.accept, "Notes=vip"]) == [4]
    assert rows_kept(content, ignore=["notes"]) == [3]
    assert rows_kept(content, accept=[each.accept for each in held_back]) == [2, 3, 4, 5]
    with pytest.raises(InputError, match=r'no column "Note".*Notes'):
        rows_kept(content, ignore=["Note"])


def test_all_the_dates_of_leaving_are_one_cause():
    [cause] = read_subscribers(upload("email,Left\na@example.com,2024-01-05\nb@example.com,5/6/24")).held_back
    assert (cause.rows, cause.accept) == ([2, 3], "")


def test_a_list_of_plain_names_and_addresses_just_works():
    found = read_subscribers(upload("name,email\nAna,a@example.com"))
    assert (len(found.people), found.held_back) == (1, ())
    assert said(found.notes, "no status")


def test_columns_about_other_things_take_nobodys_gift():
    columns = {
        "Accepts SMS Marketing": ("no", "yes"),
        "Last Charge Status": ("Declined", "Paid"),
        "Hand": ("left", "right"),
        "Unsubscribe link": ("u/1", "u/2"),
        "OPTIN_TIME": ("", "2024-01-05"),
        "active_subscription": ("false", "true"),
        "State": ("OH", ""),
        "Tickets left": ("2", "0"),
        "VIP": ("no", "yes"),
    }
    rows = [",".join(cells) for cells in zip(*columns.values(), strict=True)]
    content = f"email,{','.join(columns)}\nunsub@example.com,{rows[0]}\nb@example.com,{rows[1]}"
    assert rows_kept(content) == [2, 3]
