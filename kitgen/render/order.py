"""A print order: the options that it may have, and the one table of the pages that a kit has.

The command line reads this before any command runs, so it imports no library.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, Self

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.options import setting

DEFAULT_LAYOUT = "home"
DEFAULT_THEME = "color"
KIT_TEMPLATES = (".kitgen-studio/templates", "templates")  # where a kit keeps its photos, logos and fonts
PlayerName = str | tuple[str, str]  # a name, or a team and a name


@dataclass(frozen=True, kw_only=True)
class LookOptions:
    """How pages look. Every call that prints takes these as keywords."""

    paper: str | None = setting(None, "letter or a4. The default is the kit's.", metavar="SIZE")
    theme: str | None = setting(None, "color, low-ink, large-print, or one of your own.", metavar="THEME")
    templates: str | Path | None = setting(
        None, "A folder of your own themes, layouts, fonts and texts.", metavar="DIR"
    )
    logos: str | Path | None = setting(None, "A folder of pictures named for teams.", metavar="DIR")
    photos: str | Path | None = setting(None, "A folder of pictures named for players.", metavar="DIR")
    card: str | None = None  # the size of the cards, in place of the theme's

    def beside(self, kit_folder: Path | None) -> Self:
        """Return these options with the templates in a kit's own folder, unless others were named."""
        if self.templates or not kit_folder:
            return self
        found = (kit_folder / name for name in KIT_TEMPLATES if (kit_folder / name).is_dir())
        return replace(self, templates=next(found, None))


def _parse_offset(typed: Sequence[str]) -> tuple[float, float]:
    try:
        right, up = map(float, typed[-1].split(","))
    except ValueError as error:
        example = option("offset", "1.5,-2")
        raise InputError(f'"{typed[-1]}" is no offset. Give mm right and up, as in {example}.') from error
    return right, up


@dataclass(frozen=True, kw_only=True)
class PrintOptions(LookOptions):
    """Which of a kit's cards are printed, and how they are arranged."""

    card: str | None = setting(
        None, "poker, tarot, or sleeve, which is a little under poker.", metavar="SIZE"
    )
    layout: str = setting(
        DEFAULT_LAYOUT,
        "home, duplex, duplex-by-hand, fold, sheet, shop, images, tts, box, or one of your own.",
        metavar="LAYOUT",
    )
    teams: Sequence[str] = setting((), "Only this team. May be repeated.", flag="--team", metavar="TEAM")
    players: Sequence[PlayerName] = setting(
        (), "Only this player's card. May be repeated.", flag="--player", metavar="NAME"
    )
    top: int | None = setting(None, "Only each team's N most used players.", metavar="N")
    flip: Literal["long", "short"] | None = setting(
        None, "Duplex: the edge that sheets turn over.", metavar="long|short"
    )
    offset: tuple[float, float] | None = setting(
        None, "Duplex: move the backs so many mm right and up.", metavar="X,Y", parse=_parse_offset
    )
    kids: bool = setting(False, "For children: a short, even game, and no grades.")
    portable: bool = False  # the files are for another computer, so they name no folder of this one


class Page(NamedTuple):
    """One of a kit's files, with its bookmark in kit.pdf and what the print guide says of it."""

    file: str
    title: str
    stock: str = "Plain paper, one side"
    copies: str = "One"


_CARD_STOCK = "Card stock, one side"
BASIC_GAME = Page("basic-game.pdf", "The basic game", copies="One for each game")
TEAM_PAGES = Page("team-pages.pdf", "Team pages", copies="Any two pages for each basic game")
RULES = Page("rules.pdf", "Rules", "Plain paper, one side or both")
CARDS = Page("cards.pdf", "Player cards", "Card stock, as said above")
TEAM_SHEETS = Page("team-sheets.pdf", "Team sheets", _CARD_STOCK, "One. Cut off each sheet's six markers")
SCORE_SHEETS = Page(
    "score-sheets.pdf", "Score sheets", copies="Page 1 for each full game, the rest as needed"
)
CALIBRATION = Page(
    "calibration.pdf", "A trial of the backs", "Plain paper, both sides", "One, before the cards"
)
TUCK_BOX = Page("tuck-box.pdf", "The box", _CARD_STOCK)
DIVIDERS = Page("dividers.pdf", "Team dividers", _CARD_STOCK)
REFERENCE_CARDS = Page("reference-cards.pdf", "Reference cards", _CARD_STOCK, "One. Fold, glue, then cut")
BOOKLET = Page(
    "booklet.pdf",
    "Rules, as a booklet",
    "Plain paper, flipped on the short edge",
    "One, in place of rules.pdf",
)
COVER = Page("cover.pdf", "A cover for a folder")
GUIDE = Page("print-guide.pdf", "What to print")
WHOLE_KIT = Page("kit.pdf", "The whole kit")
REPORT = Page("report.pdf", "The report")
SERIES_SHEET = Page("series-sheet.pdf", "Series sheet")
BASIC_WEB_FILE = "basic-game.html"

BOUND = (BASIC_GAME, RULES, CARDS, TEAM_SHEETS, SCORE_SHEETS)  # as they stand in kit.pdf
IN_AN_ORDER = (CALIBRATION, *BOUND, TEAM_PAGES, TUCK_BOX, DIVIDERS, REFERENCE_CARDS, BOOKLET, COVER)
PAGES = (WHOLE_KIT, *BOUND, TEAM_PAGES, GUIDE, REPORT)  # all that a build prints
PAGE_FILES = tuple(page.file for page in PAGES)
