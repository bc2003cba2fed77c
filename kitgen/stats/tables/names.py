"""Names, positions and jersey numbers, as they should be printed."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

from kitgen.stats.log import Log, name_rows, quoted
from kitgen.stats.tables.cells import pattern, text
from kitgen.stats.tables.headers import Table
from kitgen.store.bundled import data_table

UNNAMED_TEAM = "My Team"

_WORD = re.compile(r"[^\W\d_]+")
_TWICE = re.compile(r"(.{5,60}?) ?#?\d{1,2} ?\1")  # college sites repeat the name after the jersey
# What some sites write in the same cell as the name. It counts only if most of the column has it.
_BESIDE_THE_NAME = {
    "number": re.compile(r"#?(?P<part>\d{1,2})[ .-]+(?P<name>\D.*)"),
    "position": re.compile(r"(?P<name>.{1,40} .{1,40}?),? (?P<part>PG|SG|SF|PF|C|G|F) ?\*?"),
    "team": re.compile(
        r"(?P<name>.{1,40} .{0,40}?(?:[a-zà-ž.]|III?|IV))(?P<part>[A-Z]{2,4}(?:/[A-Z]{2,4})*)"
    ),
}


@cache
def _positions() -> dict[str, str]:
    return {word: ours for ours, theirs in data_table("reading")["positions"].items() for word in theirs}


def position(cell: str) -> str:
    """One position or two joined by "-", or "" if the cell names none."""
    plain = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".0").replace(".", "")
    parts = re.split(r"[-–/,;|&]| or ", plain)
    found = "-".join(filter(None, (_positions().get(part.strip()) for part in parts)))
    return "-".join(list(dict.fromkeys(found.split("-")))[:2])


def jersey(cell: str) -> str:
    """Text, so that 0 and 00 stay apart. Of "12/24", the home number."""
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), unicodedata.normalize("NFKC", cell))
    found = re.fullmatch(r"(?:#|no\.?)? ?(\d{1,3})(?:[.,]0+| ?[/,-] ?\d+)?", plain.casefold().strip("* "))
    return found[1] if found else ""


def team_from_title(title: str) -> str:
    """The file lincoln_high-stats (2) is about Lincoln High."""
    parts = re.split(r"[\s_]+|-(?!\d)|(?<!\d)-", re.sub(r"\(\d+\)", "", text(title)))
    kept = [part for part in parts if part and not pattern("file_name_filler").fullmatch(part)]
    name = " ".join(part.capitalize() if part.islower() else part for part in kept)
    return name if _WORD.search(name) else f"{UNNAMED_TEAM} {name}".strip()


def full_names(table: Table) -> list[str]:
    """From one column, or from a first and a last name. Beside "First name", "Name" is the last."""
    firsts, lasts, names = (
        [text(cell) for cell in table.cells(field)] for field in ("first_name", "last_name", "name")
    )
    joined = []
    for first, last, name in zip(firsts, lasts, names, strict=True):
        whole = name and ((first and last) or (first or last).casefold() in name.casefold())
        joined.append(name if whole else f"{first or name} {last or (first and name)}".strip())
    return joined


def split_from_names(table: Table, names: Sequence[str], log: Log) -> tuple[list[str], dict[str, list[str]]]:
    """The names alone, and the ids, numbers, positions or teams that shared their cells."""
    parts = {}
    if any("\\" in name for name in names):
        parts["id"] = [name.partition("\\")[2] for name in names]
        names = _mend(
            table, names, lambda name: name.partition("\\")[0].strip(), "took off the site's id", log
        )
    for field, form in _BESIDE_THE_NAME.items():
        found = [form.fullmatch(name) for name in names] if field not in table else []
        if sum(map(bool, found)) > max(0.8 * len(names), 2):
            parts[field] = [each["part"] if each else "" for each in found]
            shorter = {each[0]: each["name"] for each in found if each}
            names = [shorter.get(name, name) for name in names]
            log.warn(
                f"{table.label}: each {field} was taken from the name, as in {quoted(next(iter(shorter)))}."
            )
    return list(names), parts


def tidy_names(table: Table, names: Sequence[str], log: Log) -> list[str]:
    names = _mend(table, names, _without_marks, "took off a star, class year or web code", log)
    names = _mend(table, names, _first_name_first, "put the first name first", log)
    if sum(any(map(_is_shouted, _WORD.findall(name))) for name in names) > 0.8 * len(names):
        names = _mend(table, names, _without_capitals, "turned capitals into small letters", log)
    lost = [name for name in names if re.search(r"\w\?|\?\w|\ufffd", name)]
    if lost:
        log.warn(
            f"{table.label}: letters were lost from {len(set(lost))} of the names when it was saved, as in "
            f'{quoted(lost[0])}. Type them again, and save the file as "CSV UTF-8".'
        )
    return names


def _mend(table: Table, names: Sequence[str], mend: Callable[[str], str], what: str, log: Log) -> list[str]:
    mended = {name: mend(name) or name for name in set(names)}
    changed = {row: name for row, name in zip(table.numbers, names, strict=True) if mended[name] != name}
    if changed:
        first = next(iter(changed.values()))
        log.note(
            f"{table.label}, {name_rows(changed)}: {what}, so {quoted(first)} is {quoted(mended[first])}."
        )
    return [mended[name] for name in names]


def _without_marks(name: str) -> str:
    name = re.sub(r"&#?\w{2,8};", lambda code: html.unescape(code[0]), name).strip("*†‡^ ")
    name = re.sub(r"(\[\w{1,2}\]){1,3}$", "", name).strip("*†‡^ ")  # footnotes
    if twice := _TWICE.fullmatch(name):
        name = twice[1]
    start, bracket, tag = name.removesuffix(")").rpartition("(")
    return text(re.sub(r"\.{3,}$", "", start if bracket and pattern("name_tag").fullmatch(tag) else name))


def _first_name_first(name: str) -> str:
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if len(parts) < 2:
        return name
    is_suffix = pattern("name_suffix").fullmatch
    if len(parts) == 2 and parts[1] == "JR" and " " not in parts[0]:
        return f"JR {parts[0]}"  # initials
    suffixes = [part for part in parts[1:] if is_suffix(part)]
    rest = [part for part in parts if part not in suffixes]
    if len(rest) != 2:
        return name
    last, (first, *more) = rest[0], rest[1].split()
    if more and is_suffix(more[-1]):
        suffixes.append(more.pop())
    return " ".join([first, *more, last, *suffixes])


def _is_shouted(word: str) -> bool:
    return word.isupper() and len(word) > 2 and word != "III"


def _without_capitals(name: str) -> str:
    def calm(found: re.Match[str]) -> str:
        word = found[0]
        initials = len(word) == 2 and found.start() == 0 and (word[1] == "J" or not set(word) & set("AEIOUY"))
        if not word.isupper() or initials or word in ("II", "III", "IV"):
            return word
        return "Mc" + word[2:].capitalize() if word.startswith("MC") else word.capitalize()

    return _WORD.sub(calm, name.replace("İ", "I"))
