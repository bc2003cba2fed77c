"""Which column means what, from the names in data/columns.toml and the user's own --map."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import filterfalse, product, zip_longest
from typing import Any, NamedTuple

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import FIGURES
from kitgen.game.messages import option
from kitgen.stats.inputs import IGNORE
from kitgen.store.bundled import data_table

NAMES = ("name", "last_name", "first_name")
COUNTS = (*(name for name in FIGURES if name not in ("games", "starts")), "twos", "two_attempts")

_ENGLISH = "english"
_LAST_RANK = 10**9
_HAS_UNITS = (*COUNTS, "points_allowed")
_FOLLOWS_A_SHOT = ("att", "attempts", "attempted", "pct")  # as in "FG, Att, %, FT, Att, %"
_COULD_BE_NAME = re.compile(r"(?![\d.,;:|\s-]*$).{1,79}", re.DOTALL)  # not long, and not only figures
_SIGNS = (
    (r"/\s*(g|gm|gp|game)\b|_per_g$", "pergame"),
    (r"/\s*(?=36|40|48)", "per"),
    (r"\+\s*/?\s*-|±", "plusminus"),
    ("%", "pct"),
    ("#", "num"),
    (r"[\W_]", ""),
)


@dataclass(frozen=True)
class Column:
    """Where a field is in a table, and what the file calls it."""

    place: int
    header: str
    unit: str = ""  # what the header says it is counted over, such as "per-game"


class _Meaning(NamedTuple):
    field: str
    unit: str = ""
    rank: int = 0  # the lowest wins a field
    languages: tuple[str, ...] = ()  # that have the name; only English, if that has it


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """Return a name without its case, accents, spaces, punctuation and sort arrows."""
    text = unicodedata.normalize("NFKD", re.sub("â–[²¼]", "", header)).casefold()
    if text.isalnum():
        return text
    for sign, word in _SIGNS:
        text = re.sub(sign, word, text)
    return text


def map_option(field: str, column: str = "Their column") -> str:
    """End a message with the option that gives a column its field."""
    return option("map", f'"{column}={field}"') + "."


def is_unnamed(header: str) -> bool:
    """Tell whether a header is blank, or only what a program puts in place of a blank."""
    return not header or re.fullmatch(r"unnamed\d+(level\d)?|x?\d|column\d+", key(header)) is not None


def _spellings(pattern: str, words: Mapping[str, Sequence[str]]) -> Iterator[str]:
    parts = [words[part] if at % 2 else [key(part)] for at, part in enumerate(re.split("[{}]", pattern))]
    return map("".join, product(*parts))


def _names_in(language: Mapping[str, Any], sections: Sequence[str]) -> Iterator[tuple[str, Iterator[str]]]:
    """Yield fields, and a language's names for them. Its words also fill the places in the English names."""
    english = data_table("columns")
    own_words = {} if language is english else language.get("words", {})
    words = {word: [*map(key, each + own_words.get(word, []))] for word, each in english["words"].items()}
    for section in sections:
        for field, patterns in english[section].items():
            shared = [each for each in patterns if own_words.keys() & re.split("[{}]", each)[1::2]]
            for pattern in language.get(section, {}).get(field, []) + shared:
                yield field, _spellings(pattern, words)


@cache
def known_names(*sections: str) -> dict[str, _Meaning]:
    """Map every name in those sections of the tables, in every language, to its meaning."""
    names: dict[str, _Meaning] = {}
    english: set[str] = set()
    for language, table in {_ENGLISH: data_table("columns"), **data_table("languages")}.items():
        for field, spellings in _names_in(table, sections):
            for name in filterfalse(english.__contains__, spellings):
                if (known := names.get(name)) is None:
                    names[name] = _Meaning(field, "", len(names), (language,))
                elif language not in known.languages:
                    names[name] = known._replace(languages=(*known.languages, language))
        english = english or set(names)
    return names


@cache
def _unit_words() -> list[tuple[str, str]]:
    tables = [data_table("columns"), *data_table("languages").values()]
    units = (pair for table in tables for pair in table.get("units", {}).items())
    return [(key(word), unit) for unit, words in units for word in words]


@lru_cache(maxsize=4096)
def _look_up(sections: tuple[str, ...], name: str) -> _Meaning | None:
    """A known name, or one with a unit before or after it. A plain name outranks one with a unit."""
    names = known_names(*sections)
    long = key(data_table("columns")["short"].get(name, name))
    if long in names:
        return names[long]
    for at, (word, unit) in enumerate(_unit_words(), 1):
        for rest in (long.removesuffix(word), long.removeprefix(word)) if word in long else ():
            if len(rest) > 1 and rest in names and names[rest].field in _HAS_UNITS:
                return names[rest]._replace(unit=unit, rank=at * len(names) + names[rest].rank)
    return None


class Vocabulary:
    """The column names of one kind of file. A header must name one of the `subjects`."""

    def __init__(self, sections: Sequence[str], subjects: Sequence[str], chosen: Mapping[str, str]) -> None:
        self.subjects = subjects
        self._find = partial(_look_up, tuple(sections))
        self._fields = [field for section in sections for field in data_table("columns")[section]]
        self._chosen = {key(their) or their: self._choice(their, ours) for their, ours in chosen.items()}

    def _choice(self, their: str, ours: str) -> _Meaning:
        if key(ours) in ("", IGNORE):
            return _Meaning(IGNORE)
        meaning = _Meaning(ours) if ours in self._fields else self._find(key(ours))
        if meaning is None:
            hint = suggest(ours, [*self._fields, IGNORE], most=len(self._fields) + 1)
            raise InputError(option("map", f'"{their}={ours}"') + f': there is no field "{ours}". {hint}')
        return _Meaning(meaning.field, meaning.unit, -1)

    def is_chosen(self, header: str) -> bool:
        return (key(header) or header) in self._chosen

    def meaning(self, header: str) -> _Meaning | None:
        """A remark in brackets, as in "Points (PTS)", counts only if it is a unit; "# of" never."""
        plain = key(header.partition("(")[0]) if "%" not in header else ""
        remark = key(header.partition("(")[2])
        return (
            self._chosen.get(key(header) or header)
            or self._find(key(header))
            or self._find(re.sub("^(numberof|numof|noof|num)(?=...)", "", key(header)))
            or (self._find(plain) if "per" not in remark else None)
        )

    def score(self, cells: Sequence[str]) -> int:
        """Count the different fields that a row names."""
        meanings = map(self.meaning, filter(_COULD_BE_NAME.fullmatch, cells))
        return len({meaning.field for meaning in meanings if meaning})

    def match(self, header: Sequence[str], groups: Sequence[str] = ()) -> dict[str, Column]:
        """Field -> column. `groups` is the upper row of a two-row header, such as "3PT" over "M, A, %"."""
        claims: list[tuple[_Meaning, Column]] = []
        last = ""
        names = list(self._with_groups(header, groups))
        own = self._own_names(names)
        for place, name in enumerate(names):
            meaning = own.get(key(name)) or self.meaning(name)
            if not meaning and key(name) in _FOLLOWS_A_SHOT:
                meaning = self.meaning(f"{last.removesuffix('_attempts')} {name}")
            last = meaning.field if meaning else ""
            if meaning := self._chosen.get(f"column{place + 1}", meaning):
                claims.append((meaning, Column(place, name, meaning.unit)))
        columns: dict[str, Column] = {}
        for meaning, column in sorted(claims, key=lambda claim: claim[0].rank):
            columns.setdefault(meaning.field, column)
        columns.pop(IGNORE, None)
        return dict(sorted(columns.items(), key=lambda pair: pair[1].place))

    def _own_names(self, header: Sequence[str]) -> dict[str, _Meaning]:
        """Find the header's language, and the names in it that mean what they do only in that language.

        To overrule a name that is known, it must have several of the row's names, and more than English has.
        """
        meanings = {key(name): self.meaning(name) for name in header if not self.is_chosen(name)}
        known = {name: meaning.languages for name, meaning in meanings.items() if meaning}
        counts = Counter(language for each in known.values() for language in each if language != _ENGLISH)
        own = {}
        for language in (each for each in counts if counts[each] == max(counts.values())):
            table = data_table("languages")[language]
            its_own, shared = table.get("own", {}), table.get("shared", ())
            in_english = sum(_ENGLISH in known[name] for name in known.keys() - {*its_own, *shared})
            for name in its_own.keys() & meanings.keys():
                if name not in known or counts[language] > max(in_english, 1):
                    meaning = self._find(key(its_own[name])) or _Meaning(IGNORE)
                    own[name] = meaning._replace(rank=_LAST_RANK)
        return own

    def _with_groups(self, header: Sequence[str], groups: Sequence[str]) -> Iterator[str]:
        """A group's name is written once, and joins each later name with which it means something new."""
        group = ""
        meant: set[tuple[str, str]] = set()
        for above, name in zip_longest(groups, header, fillvalue=""):
            if not is_unnamed(above) and above != group:
                group, meant = above, set()
            both = f"{group if name else above} {'' if is_unnamed(name) else name}".strip()
            repeats_group = key(name).startswith(key(group))  # "FG" over "FGA" is not the pair "FG-FGA"
            meaning = None if repeats_group or self.is_chosen(name) else self.meaning(both)
            if meaning and (meaning.field, meaning.unit) not in meant:
                meant.add((meaning.field, meaning.unit))
                yield both
            else:
                yield name
