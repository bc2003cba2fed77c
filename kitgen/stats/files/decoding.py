"""Bytes to text."""

import re

from charset_normalizer import from_bytes

from kitgen.game.errors import InputError
from kitgen.game.text.messages import option
from kitgen.stats.log import Log, quoted

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in which every comma and digit has a zero byte
_NARROW = ["utf_8", "cp1252", "latin_1"]  # allowed any more, the detector misreads names such as Peña


def decode(content: bytes, file: str, log: Log, encoding: str | None = None) -> str:
    """`encoding` is for a file that is not Unicode, so that one option serves files of several kinds."""
    allowed = _WIDE if content[:4096].rstrip(b"\0").count(0) > 3 else _NARROW
    found = from_bytes(content, cp_isolation=allowed, threshold=10, preemptive_behaviour=False).best()
    if found is None or str(found).startswith(("%PDF", "{\\rtf")) or "\0" in str(found)[:4096].rstrip("\0"):
        raise InputError(f"{file} is not a table that kitgen can read. Save the table as CSV or .xlsx.")
    if found.encoding.startswith("utf") or content.isascii():
        return str(found)
    if encoding:
        try:
            return content.decode(encoding, "replace")
        except (LookupError, ValueError):
            raise InputError(f"There is no encoding {quoted(encoding)}. Name one such as cp1250.") from None
    word = re.search(r"[A-Za-z]{0,30}[^\0-\x7f]\w{0,30}", str(found))
    log.warn(
        f"{file} is not UTF-8, so it was read as Western European (Windows-1252), which gives "
        f'{quoted(word[0] if word else "")}. If names look wrong, save it as "CSV UTF-8", or name its '
        "encoding, as in " + option("encoding", "cp1250") + "."
    )
    return str(found)
