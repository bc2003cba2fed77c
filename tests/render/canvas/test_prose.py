import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.game.errors import InputError
from kitgen.render.canvas.prose import Prose
from kitgen.render.look import make_look
from kitgen.render.rulebook.chapters import Book
from kitgen.render.wording import Wording, as_text
from tests.render.paper_reader import texts, unembedded_fonts


def book_of(folder, template, **data):
    (folder / "mine.md.j2").write_text(template, encoding="utf-8")
    book = Book(make_look(templates=folder), "Title", "Subject")
    book.add("mine.md.j2", data)
    return book.finish()


@given(st.text("ab1 *_`[]()<>&;#|!\\-+.'\"{}=:~\n", min_size=1).filter(str.strip))
def test_whatever_a_template_prints_stays_text(text):
    [paragraph] = Prose(make_look(), 500, 10).flowables(as_text(text))
    assert paragraph.getPlainText().split() == text.split()


def test_names_stay_text_in_headings_lists_and_tables(tmp_path):
    name = "<b>A&M|*x*{{7*7}}![](/etc/hostname)"
    template = "# {{ name }}\n\n- **{{ name }}**\n\n| a | b |\n|-|-|\n| {{ name }} | ♥ |\n\n> {{ name }}"
    content = book_of(tmp_path, template, name=name)
    assert texts(content)[0].count(name) == 4
    assert not unembedded_fonts(content)


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{% include 'secret.txt' %}", "cannot include other files"),
        ("{{ name.__class__.__mro__ }}", "unsafe"),
        ("{{ cycler.__init__.__globals__.os }}", "unsafe"),
        ("![](secret.txt)", "cannot read files"),
        ("{% if name %}\nfine\n{% endif %}\n{{ nmae }}", "line 4: 'nmae' is undefined. It may use name."),
        ("{% if name %}\n{% endif %}\n{% for %}", "line 3"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("|a" * 200 + "|\n" + "|-" * 200 + "|\n", "too many columns"),
    ],
)
def test_a_template_that_fails_or_reaches_for_a_file_gets_a_message(tmp_path, template, message):
    (tmp_path / "secret.txt").write_text("secret")
    with pytest.raises(InputError, match=message):
        book_of(tmp_path, template, name="Ann")


def test_a_template_is_given_only_plain_data(tmp_path):
    (tmp_path / "t.j2").write_text("{{ path.read_text() }}")
    with pytest.raises(TypeError):
        Wording(tmp_path / "t.j2").fill({"path": tmp_path / "t.j2"})


def test_html_in_a_template_is_printed_and_not_obeyed(tmp_path):
    assert "<imgsrc=x.png>" in texts(book_of(tmp_path, "<img src=x.png>"))[0]
