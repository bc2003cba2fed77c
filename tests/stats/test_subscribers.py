"""Subscriber lists, as each service exports them."""

import pytest

from kitgen.game.line import Grades
from kitgen.stats.inputs import ListOptions
from kitgen.stats.subscribers import read_subscribers
from tests.stats.samples import refusal, said, upload, zipped

MAILCHIMP = "Email Address,First Name,Last Name"
EXPORTS = {
    "Substack": "Email,Name,email_disabled\nana@example.com,Ana Ruiz,false\nbo@example.com,Bo,true",
    "Patreon": "Name,Email,Patron Status\n"
    "Ana Ruiz,ana@example.com,Active patron\nBo,bo@example.com,Former patron",
    "Ghost": "id,email,name,subscribed_to_emails\n1,ana@example.com,Ana Ruiz,true\n2,bo@example.com,Bo,false",
    "Buttondown": "email,name,subscriber_type\n"
    "ana@example.com,Ana Ruiz,regular\nbo@example.com,,undeliverable",
    "Mailchimp": f"{MAILCHIMP},CLEAN_TIME\nana@example.com,Ana,Ruiz,\nbo@example.com,Bo,,2024-01-01 10:00:00",
    "Mailchimp's ZIP": zipped(
        {
            "subscribed_members_export_1.csv": f"{MAILCHIMP}\nana@example.com,Ana,Ruiz",
            "unsubscribed_members_export_1.csv": f"{MAILCHIMP},UNSUB_TIME\nbo@example.com,Bo,,2024-01-01",
            "cleaned_members_export_1.csv": f"{MAILCHIMP},CLEAN_TIME\n",
        }
    ),
}


def people(content, **options):
    return [
        (each.email, each.name) for each in read_subscribers(upload(content), ListOptions(**options)).people
    ]


@pytest.mark.parametrize("service", EXPORTS)
def test_each_export_is_read_as_it_comes_without_those_who_left(service):
    found = read_subscribers(upload(EXPORTS[service]))
    assert people(EXPORTS[service]) == [("ana@example.com", "Ana Ruiz")]
    assert (found.lapsed, found.problems) == (1, ())
    assert len(people(EXPORTS[service], keep_lapsed=True)) == 2


@pytest.mark.parametrize(
    "content",
    [
        "email\nana@example.com\nbo@example.com",
        "ana@example.com\nbo@example.com",
        "ana@example.com, bo@example.com",
        "Where to write\nana@example.com\nbo@example.com",
        "email,name\nana@example.com,ana@example.com\nbo@example.com,",
    ],
)
def test_addresses_are_enough_and_never_become_names(content):
    assert people(content) == [("ana@example.com", ""), ("bo@example.com", "")]


@pytest.mark.parametrize("content", ["Ana Ruiz,ana@example.com", "Ana Ruiz <ana@example.com>"])
def test_a_list_with_no_header_may_have_names(content):
    assert people(content) == [("ana@example.com", "Ana Ruiz")]


def test_a_bad_or_repeated_row_is_reported_and_does_not_stop_the_rest():
    found = read_subscribers(
        upload("""
            email,name,threes
            ana@example.com,Ana,
            not an address,Bo,
            ANA@example.com,Ana again,
            cy@example.com,Cy,11
            di@example.com,Di,5,extra
            ed@example.com,Ed,
        """)
    )
    assert [person.row for person in found.people] == [2, 7]
    for words in (
        ("row 3", "not an email"),
        ("row 4", "duplicate of row 2"),
        ("row 5", "grade"),
        ("row 6", "cells"),
    ):
        assert said(found.problems, *words)


def test_names_stay_text_and_the_row_is_kept_for_the_mail_merge():
    found = read_subscribers(
        upload('email,name,note\na@example.com,=1+1,"one,\ntwo"\nb@example.com,"<b>Ruiz, Bo",')
    )
    assert [person.name for person in found.people] == ["=1+1", "<b>Ruiz, Bo"]
    assert found.people[0].cells == {"email": "a@example.com", "name": "=1+1", "note": "one,\ntwo"}


def test_twin_columns_are_both_kept():
    [person] = read_subscribers(upload("email,tag,tag\na@example.com,one,two")).people
    assert list(person.cells.values()) == ["a@example.com", "one", "two"]


def test_a_subscriber_may_have_a_team_and_a_card_of_their_own():
    content = "email,Favorite Team,position,number,threes\na@example.com,Owls,Center,00,9\nb@example.com,,,,"
    first, second = read_subscribers(upload(content)).people
    assert (first.team, first.position, first.number, first.grades) == ("Owls", "C", "00", Grades(threes=9))
    assert (second.team, second.grades) == ("", None)


def test_a_file_with_no_addresses_is_refused():
    assert "no column of email addresses" in refusal("name,team\nAna,Owls", read_subscribers)
