"""Which team or player someone means by a name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from kitgen.game.errors import InputError, suggest
from kitgen.game.words import listed

# Letters whose marks do not come off in Unicode, and signs that join the parts of one word.
_PLAIN = str.maketrans("đðøłıħ", "ddolih", "'’.") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


def meant(typed: str, known: Sequence[Sequence[str]], holder: str, kind: str) -> int:
    """Return the one place in `known` that is meant. Each has its names, the printed one last.

    A whole name wins. Case, accents and punctuation may be left out, and so may words, if only one fits.

    >>> teams = [("CHI", "Chicago Bulls"), ("LAL", "Los Angeles Lakers"), ("LAC", "Los Angeles Clippers")]
    >>> [meant(name, teams, "The kit", "team") for name in ("lac", "the Lakers", "chicago")]
    [2, 1, 0]
    """
    found = all_meant(typed, known)
    if not found:
        everything = (name for names in known for name in names)
        raise InputError(f'{holder} has no {kind} "{typed}". {suggest(typed.strip(), everything)}')
    if len(found) > 1:
        choices = listed([known[at][-1] for at in found])
        raise InputError(f'{holder} has {choices}, so "{typed}" is not enough. Give the whole name.')
    return found[0]


def all_meant(typed: str, known: Sequence[Sequence[str]]) -> list[int]:
    """Return every place in `known` that fits the strictest reading of the name that any fits."""
    return next(filter(None, _matches(unicodedata.normalize("NFC", typed).strip(), known)), [])


def words_of(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", bare.translate(_PLAIN))


def _matches(wanted: str, known: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """From the strictest reading to the loosest."""
    yield [at for at, names in enumerate(known) if wanted == names[0]][:1]
    yield [at for at, names in enumerate(known) if wanted in names]
    yield [at for at, names in enumerate(known) if wanted.casefold() in map(str.casefold, names)]
    spelled = [list(map(words_of, names)) for names in known]
    if words := words_of(wanted):
        yield [at for at, names in enumerate(spelled) if "".join(words) in map("".join, names)]
    if needed := set(words) - {"the"}:
        yield [at for at, names in enumerate(spelled) if any(map(needed.issubset, names))]
