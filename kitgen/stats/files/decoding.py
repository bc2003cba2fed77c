"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re

from kitgen.game.errors import InputError
from kitgen.stats.log import Log, quoted

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = {  # the likeliest first
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "mac_roman": "Mac Roman",
    "cp850": "MS-DOS (850)",
    "cp1251": "Cyrillic (Windows-1251)",
}
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,30}[\x80-\xff][A-Za-z\x80-\xff]{0,30}")
_UNLIKELY = re.compile(r"[À-ž]{3}|[iI][æÆèÈ]\b|[a-zA-Z][Ѐ-ӿ]|[Ѐ-ӿ][a-zA-Z]|[^\w’–—\xa0]|[ƒªºµ¹²³¼½¾ˆ]")
_SAMPLE = 4096


def decode(content: bytes, file: str, log: Log) -> str:
    """UTF-8 is tried first, line by line, and any guess is reported."""
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    content = content.removeprefix(codecs.BOM_UTF8).rstrip(b"\x00\x1a")
    if content[:_SAMPLE].count(0) > 3 or content.startswith((b"%PDF", b"{\\rtf")):
        raise InputError(f"{file} is not a table that kitgen can read. Save the table as CSV or .xlsx.")
    if _is_utf8(content):
        return content.decode()
    lines = content.splitlines(keepends=True)
    words = _ACCENTED_WORD.findall(b" ".join(line for line in lines if not _is_utf8(line)))[:_SAMPLE]
    guess = min(_OLD_ENCODINGS, key=lambda old: sum(_oddness(w.decode(old, "replace")) for w in words))
    log.warn(
        f"{file} is not UTF-8, so it was read as {_OLD_ENCODINGS[guess]}, which gives "
        f'{quoted(words[0].decode(guess, "replace"))}. If names look wrong, save it as "CSV UTF-8".'
    )
    return "".join(line.decode("utf-8" if _is_utf8(line) else guess, "replace") for line in lines)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:_SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def _oddness(word: str) -> int:
    """How many things in it do not belong in a name."""
    stray_capitals = not word.isupper() and sum(c.isupper() and not c.isascii() for c in word[1:])
    small_initial = word[0].islower() and not word[0].isascii()
    return len(_UNLIKELY.findall(word)) + stray_capitals + small_initial
