import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.game.errors import InputError
from kitgen.render.canvas.markdown import Book, Markdown
from kitgen.render.canvas.page import Flow, Strip
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.render.wording import Runaway, Wording, as_text
from tests.render.paper_reader import inked_words, texts, unembedded_fonts

LOOK = make_look()


def book_of(folder, template, **data):
    (folder / "mine.md.j2").write_text(template, encoding="utf-8")
    book = Book(make_look(None, LookOptions(templates=folder)), "Title", "Subject")
    book.add("mine.md.j2", data)
    return book.finish()


@given(st.text("ab1 *_`[]()<>&;#|!\\-+.'\"{}=:~\n", min_size=1).filter(str.strip))
def test_whatever_a_template_prints_stays_text(text):
    pdf, written = Pdf(LOOK, ""), []
    pdf.text = lambda x, y, words, style, *_: written.append((words, style))
    Flow(pdf, lambda _: [pdf.page]).pour(Markdown(LOOK, 5000, 10).strips(as_text(text)))
    assert written == [(" ".join(text.split()), "body")]


def test_a_flow_runs_on_through_columns_and_pages_and_keeps_together_what_asks_to_be():
    flow, places = Flow(Pdf(LOOK, ""), lambda _: [Box(0, 0, 9, 100), Box(10, 0, 9, 100)]), []
    strip = Strip(30, lambda _, box: places.append((flow.pages, box.x, box.top)), before=5)
    flow.pour([strip, strip, strip._replace(with_next=True), strip, Strip(0, ends_column=True), strip])
    assert places == [(1, 0, 100), (1, 0, 65), (1, 10, 100), (1, 10, 65), (2, 0, 100)]


def test_a_word_wider_than_its_column_is_broken_and_all_there(tmp_path):
    content = book_of(tmp_path, "> " + "W" * 3000)
    assert sum(page.count("W") for page in texts(content)) == 3000
    assert max(boxes[:, 2].max() for boxes in inked_words(content)) < 612 - 26


def test_a_huge_text_is_refused_unread(tmp_path):
    with pytest.raises(InputError, match="over 200 kB"):
        filled(tmp_path, "words " * 40_000)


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


def filled(folder, template, **data):
    (folder / "t.j2").write_text(template, encoding="utf-8")
    return Wording(folder / "t.j2").fill(data)


@pytest.mark.parametrize(
    "template",
    [
        "{% macro greet(who) %}**Hi** {{ who }}{% endmacro %}{{ greet(name) }}",
        "{% set line %}**Hi** {{ name }}{% endset %}{{ line }}",
        "{% set hi %} **Hi** {% endset %}{{ hi | trim ~ ' ' ~ name }}",
        "{% macro box() %}{{ caller() }}{% endmacro %}{% call box() %}**Hi** {{ name }}{% endcall %}",
        "{% filter trim %} **Hi** {{ name | safe }} {% endfilter %}",
    ],
)
def test_a_value_is_escaped_once_by_whatever_way_it_comes_and_the_markdown_around_it_never(
    tmp_path, template
):
    assert filled(tmp_path, template, name="O'Neal-Smith *x*") == r"**Hi** O\'Neal\-Smith \*x\*"


def test_ordinary_sums_loops_and_formats_are_allowed(tmp_path):
    template = (
        "{% for n in range(1, 4) if n is odd %}{{ loop.index }}:{{ n ** 2 * 1000 }} {% endfor %}"
        "{{ '%03d' % 7 }} {{ '{:,}'.format(5000)[0] }} {{ 'ab' * 2 }} {{ nope | default('none') }} {{ none }}"
    )
    assert filled(tmp_path, template) == "1:1000 2:9000 007 5 abab none "


@pytest.mark.parametrize(
    "template",
    [
        "{% set r = range(99999) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}",
        "{% for a in range(99999) %}words{% endfor %}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'a' * 10 ** 10 }}",
        "{{ 'a'.ljust(9999999999) }}",
        "{{ 'a' | center(9999999999) }}",
        "{{ '%9999999999d' % 1 }}",
        "{{ '{:9999999999}'.format(1) }}",
        "{{ ('a' * 90000).replace('a', 'b' * 90000) }}",
        "{% set n = namespace(s='a') %}{% for _ in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
        "{% set n = namespace(s=9) %}{% for _ in range(99) %}{% set n.s = n.s * n.s %}{% endfor %}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
    ],
)
def test_a_template_that_would_run_away_is_stopped(tmp_path, template):
    with pytest.raises(Runaway, match="Mend the template"):
        filled(tmp_path, template)
