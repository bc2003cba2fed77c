"""What a user hands in: files, seasons by name, how to read them, and colors. It is quick to import."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageColor

from kitgen.game.errors import BrokenRule, InputError, suggest
from kitgen.game.messages import option
from kitgen.game.naming import words_of
from kitgen.game.options import setting
from kitgen.store.bundled import data_table

IGNORE = "ignore"  # the field of a column that is not to be read
BASES = {
    "totals": "season totals",
    "per-game": "averages a game",
    "per-36": "averages per 36 minutes",
    "per-40": "averages per 40 minutes",
    "per-48": "averages per 48 minutes",
    "game-rows": "one row for each player in each game",
    "grades": "grades from 1 to 10",
}
STAGES = {"regular": "the regular season", "playoffs": "the playoffs", "all": "all games"}
MEGABYTE = 1_000_000
LIMITS: dict[str, int] = data_table("reading")["limits"]
BOUNDS = data_table("reading")["bounds"]


def _column_map(pairs: Iterable[str] | None) -> dict[str, str]:
    columns = {}
    for pair in pairs or ():
        column, equals, field = pair.rpartition("=")
        if not (equals and column.strip()):
            example = option("map", '"Buckets=field_goals"')
            raise InputError(
                option("map", f'"{pair}"') + " needs a column and a field, as in " + example + "."
            )
        columns[column.strip()] = field.strip()
    return columns


def _choice(typed: str, choices: Mapping[str, str], kind: str) -> str:
    for choice in choices:
        if "".join(words_of(choice)) == "".join(words_of(typed)):
            return choice
    raise InputError(f'There is no {kind} "{typed}". {suggest(typed, choices)}')


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read files of players and results.

    >>> ReadOptions(basis="Per Game").basis
    'per-game'
    """

    season: str | None = setting(None, "The season to read, if the file has several.", metavar="SEASON")
    stage: str = setting("regular", "Which games count: regular, playoffs or all.", metavar="STAGE")
    columns: Mapping[str, str] | None = setting(
        None,
        'What a column means: "Buckets=field_goals", or "Notes=ignore". May be repeated.',
        flag="--map",
        metavar="COLUMN=FIELD",
        parse=_column_map,
    )
    basis: str | None = setting(
        None,
        "What the figures are, if it was guessed wrong: totals, per-game, per-36, per-40 or game-rows.",
        metavar="BASIS",
    )
    encoding: str | None = setting(
        None, "For files not in UTF-8, UTF-16 or Windows-1252. Such as cp1250.", metavar="NAME"
    )
    strict: bool = setting(False, "Refuse a file for one impossible row, instead of mending it.")

    def __post_init__(self) -> None:
        object.__setattr__(self, "stage", _choice(self.stage, STAGES, "stage"))
        if self.basis is not None:
            object.__setattr__(self, "basis", _choice(self.basis, BASES, "basis"))

    def __hash__(self) -> int:
        return hash((self.season, self.stage, self.basis, *sorted((self.columns or {}).items())))


AS_USUAL = ReadOptions()


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """How to read a list of subscribers, and whom to hold back."""

    accept: tuple[str, ...] = setting(
        (), 'A value that is no bar to a gift, as "vip" or "Status=vip". May be repeated.', metavar="VALUE"
    )
    ignore: tuple[str, ...] = setting(
        (), "A column that says nothing of who wants mail. May be repeated.", metavar="COLUMN"
    )
    keep_lapsed: bool = setting(False, "Hold nobody back, and mark those who left in mail-merge.csv.")
    encoding: str | None = setting(None, "The list's encoding, such as cp1250.", metavar="NAME")


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory, as from the web page."""

    name: str
    content: bytes
    team: str = ""  # the name of its team, if its table names none


Source = str | Path | Upload  # a text may also be "-" for standard input, or a season such as "wnba:2024"
Sources = Source | Sequence[Source]


def listed_sources(sources: Sources | None) -> list[Source]:
    """Make a list of one source, of several or of none."""
    return [sources] if isinstance(sources, str | Path | Upload) else list(sources or ())


def file_name(source: Source) -> str:
    """Return the name by which messages call a source."""
    return source.name if isinstance(source, Upload) else str(source)


def name_with_folder(source: Source) -> str:
    """Return a file's name and its folder's. Either may tell the season, as in nba-1996/players.csv."""
    return " ".join(Path(file_name(source)).parts[-2:])


@dataclass(frozen=True)
class NamedSeason:
    """A season that can be downloaded, from data/seasons.toml."""

    league: str  # as its rules are named
    year: int  # in which it ends

    def __str__(self) -> str:
        return f"{self.league}:{self.year}"

    @property
    def title(self) -> str:
        """Such as "WNBA 2024"."""
        return f"{data_table('seasons')['leagues'][self.league]['title']} {self.year}"

    @property
    def end(self) -> datetime.date:
        """A day by which its last game has been played and published."""
        return datetime.date(self.year, data_table("seasons")["leagues"][self.league]["over_by_month"], 1)


def offered_seasons() -> dict[str, tuple[str, list[int]]]:
    """List each league's title and its finished seasons, the latest first."""
    today, offered = datetime.date.today(), {}
    for league, facts in data_table("seasons")["leagues"].items():
        years = range(today.year, facts["first"] - 1, -1)
        offered[league] = facts["title"], [year for year in years if NamedSeason(league, year).end <= today]
    return offered


def named_season(source: Source, season: str | None = None) -> NamedSeason | None:
    """Return the season that a source names, or None if it is a file. With no year, it is the last finished.

    >>> named_season("NBA:2018-19"), named_season("nba.csv")
    (NamedSeason(league='nba', year=2019), None)
    """
    found = re.fullmatch(r"([a-z][a-z-]+)(?::([\w/-]*))?", file_name(source).lower())
    if found is None or isinstance(source, Upload) or Path(source).exists():
        return None
    league, typed, offered = found[1], found[2] or season, offered_seasons()
    if league not in offered:
        if found[2] is None:
            return None
        raise InputError(f'There is no league "{league}" to download. {suggest(league, offered)}')
    latest, *_, first = offered[league][1]
    years = re.fullmatch(r"(\d{4})([-/]\d\d(\d\d)?)?", str(typed or latest))
    year = int(years[1]) + bool(years[2]) if years else 0
    if not first <= year <= latest + 1:
        raise InputError(
            f"There is no {league}:{typed} to download. Give the year in which the season ends, from "
            f"{league}:{first} to {league}:{latest}. For an older season, give a file of its statistics."
        )
    return NamedSeason(league, year)


def too_large(file: str, what: str) -> InputError:
    """Make the refusal of a file that is past a limit."""
    return InputError(f"{file} {what}, which is the limit. Save just the rows and columns that you need.")


def check_shape(file: str, rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    for unit, count in (("rows", rows), ("columns", columns), ("cells", rows * columns)):
        if count > LIMITS[unit]:
            raise too_large(file, f"has more than {LIMITS[unit]:,} {unit}")


def long_cell(file: str, row: int) -> InputError:
    """Make the refusal of a cell that is too long."""
    return InputError(
        f"{file}, row {row}: a cell is longer than the limit of {LIMITS['cell_characters']:,} characters. "
        'Shorten it, or look for a quotation mark (") that is never closed.'
    )


def read_color(written: str) -> str:
    """Return the color as "#rrggbb", or "" if the text is not one.

    >>> [read_color(each) for each in ("Cardinal", "dark green", "0B6B4F", "#fc0", "rgb(0, 0, 128)", "123")]
    ['#a6192e', '#006400', '#0b6b4f', '#ffcc00', '#000080', '']
    """
    plain = re.sub(r"[\s_-]", "", written).casefold()
    if digits := re.fullmatch("(?:0x)?([0-9a-f]{6})", plain):
        return f"#{digits[1]}"
    try:
        return "#" + bytes(ImageColor.getrgb(data_table("colors").get(plain, plain))[:3]).hex()
    except ValueError:
        return ""


def parse_color(written: str) -> str:
    """Return the color as "#rrggbb", or refuse it."""
    if color := read_color(written):
        return color
    raise BrokenRule(f'"{written}" is not a color. Give a name such as navy, or digits such as "#1d428a".')
