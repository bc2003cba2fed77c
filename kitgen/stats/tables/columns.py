"""Which column means what, from the names in data/columns.toml and the user's own --map."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product, zip_longest

from kitgen.game.errors import InputError, suggest
from kitgen.game.line import FIGURES
from kitgen.game.text.messages import option
from kitgen.stats.inputs import IGNORE
from kitgen.store.bundled import data_table

NAMES = ("name", "last_name", "first_name")
COUNTS = (*(name for name in FIGURES if name not in ("games", "starts")), "twos", "two_attempts")

_HAS_UNITS = (*COUNTS, "points_allowed")
_FOLLOWS_A_SHOT = ("att", "attempts", "attempted", "pct")  # as in "FG, Att, %, FT, Att, %"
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
    place: int
    header: str
    unit: str = ""  # what the header says it is counted over, such as "per-game"


@dataclass(frozen=True)
class _Meaning:
    field: str
    unit: str = ""
    rank: int = 0  # the lowest wins a field


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    """A name without its case, accents, spaces, punctuation and sort arrows."""
    text = unicodedata.normalize("NFKD", re.sub("â–[²¼]", "", header)).casefold()
    for sign, word in _SIGNS:
        text = re.sub(sign, word, text)
    return text


def is_unnamed(header: str) -> bool:
    return not header or re.fullmatch(r"unnamed\d+(level\d)?|x?\d|column\d+", key(header)) is not None


def _spellings(pattern: str) -> Iterator[str]:
    words = data_table("columns")["words"]
    parts = [words[part] if at % 2 else [part] for at, part in enumerate(re.split("[{}]", pattern))]
    return map("".join, product(*(map(key, choices) for choices in parts)))


@cache
def known_names(*sections: str) -> dict[str, _Meaning]:
    """Every name in those sections of the table."""
    table = data_table("columns")
    names: dict[str, _Meaning] = {}
    for section in sections:
        for field, patterns in table[section].items():
            for name in (name for pattern in patterns for name in _spellings(pattern)):
                names.setdefault(name, _Meaning(field, "", len(names)))
    return names


@cache
def _unit_words() -> list[tuple[str, str]]:
    return [(key(word), unit) for unit, words in data_table("columns")["units"].items() for word in words]


@lru_cache(maxsize=4096)
def _look_up(sections: tuple[str, ...], name: str) -> _Meaning | None:
    """A known name, or one with a unit before or after it. A plain name outranks one with a unit."""
    names = known_names(*sections)
    long = key(data_table("columns")["short"].get(name, name))
    if long in names:
        return names[long]
    for at, (word, unit) in enumerate(_unit_words(), 1):
        for rest in (long.removesuffix(word), long.removeprefix(word)):
            if len(rest) > 1 and rest in names and names[rest].field in _HAS_UNITS:
                return _Meaning(names[rest].field, unit, at * len(names) + names[rest].rank)
    return None


class Vocabulary:
    """The column names of one kind of file. A header must name one of the `subjects`."""

    def __init__(
        self, sections: Sequence[str], subjects: Sequence[str], chosen: Mapping[str, str] | None = None
    ) -> None:
        self.subjects = subjects
        self._find = partial(_look_up, tuple(sections))
        self._fields = [field for section in sections for field in data_table("columns")[section]]
        self._chosen = {
            key(their) or their: self._choice(their, ours) for their, ours in (chosen or {}).items()
        }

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
        """How many different fields a row names."""
        return len({meaning.field for cell in cells if len(cell) < 80 and (meaning := self.meaning(cell))})

    def match(self, header: Sequence[str], groups: Sequence[str] = ()) -> dict[str, Column]:
        """Field -> column. `groups` is the upper row of a two-row header, such as "3PT" over "M, A, %"."""
        claims: list[tuple[_Meaning, Column]] = []
        last = ""
        for place, name in enumerate(self._with_groups(header, groups)):
            meaning = self.meaning(name)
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
