"""Look before building or printing: a file's columns, and a layout's first pages. Nothing is written."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Unpack

from kitgen.api.printing import LookOptions
from kitgen.game.basic import BasicGame
from kitgen.game.progress import quietly
from kitgen.model.printed_numbers import player_figures
from kitgen.render.basic.web import basic_game_html
from kitgen.render.canvas.binding import page_pictures, png
from kitgen.render.canvas.paper import Box
from kitgen.render.cards.front import PlayerCard, areas, place_of
from kitgen.render.layouts.files import layout_files
from kitgen.render.layouts.layout import load_layout
from kitgen.render.layouts.services import card_picture
from kitgen.render.look import make_look
from kitgen.stats.files.sheets import Source
from kitgen.stats.log import Log
from kitgen.stats.players.column_mends import mend_columns
from kitgen.stats.players.player_tables import players_vocabulary
from kitgen.stats.tables.columns import IGNORE, is_unnamed, key
from kitgen.stats.tables.headers import read_tables
from kitgen.store.kit_file import KitSource, as_kit

SAMPLES = 3
PAGE_PIXELS = 1000
SCREEN_DOTS = 96  # an inch


@dataclass(frozen=True)
class FileColumn:
    name: str  # as a build's `columns` would name it: its header, or "column 7" if that is not its own
    header: str
    field: str  # what it is read as, or "ignore"
    samples: tuple[str, ...]


def basic_screen(kit: KitSource, game: BasicGame, back: str, **options: Unpack[LookOptions]) -> str:
    """The basic game's web page, with a link back to the address `back`."""
    look = make_look(as_kit(kit), **options).among([page.team for page in game.teams])
    return basic_game_html(game, look, back=back)


def file_columns(
    sources: Sequence[Source],
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> list[FileColumn]:
    """The columns of players files, even of those that cannot be read until a column is named."""
    vocabulary = players_vocabulary(columns)
    found: dict[str, FileColumn] = {}
    for table in (table for source in sources for table in read_tables(source, vocabulary, Log(), encoding)):
        mended = mend_columns(table, vocabulary, Log())
        fields = {column.place: field for field, column in mended.columns.items()}
        uses = Counter(map(key, table.header))
        for place, header in enumerate(table.header):
            name = f"column {place + 1}" if is_unnamed(header) or uses[key(header)] > 1 else header
            samples = tuple(filter(None, table.cells_at(place)))[:SAMPLES]
            if header or samples:
                found.setdefault(key(name), FileColumn(name, header, fields.get(place, IGNORE), samples))
    return list(found.values())


def page_png(
    kit: KitSource,
    team: str,
    layout: str,
    *,
    width: int = PAGE_PIXELS,
    kids: bool = False,
    **options: Unpack[LookOptions],
) -> bytes:
    """The first page of a team's cards in a layout. A layout that makes images shows one card."""
    kit = as_kit(kit)
    look, own = make_look(kit, kids=kids, **options), kit.team(team)
    settings = load_layout(layout, look.templates)
    cards = [PlayerCard(own, player, player_figures(kit, own, player)) for player in own.players]
    if settings.kind in ("images", "tts"):
        return card_picture(cards[0], look, width)
    first = next(iter(layout_files(kit, cards, look, settings, quietly).values()))
    return first_pages(first, 1, width)[0]


def spot_on_card(playing_card: int, claimed: bool = False) -> Box:
    """Where a playing card is read on a player's card: on the ladder, or among the defender's claims.

    The box is in shares of the card's picture, from its top left corner.
    """
    size = make_look().card
    box = areas(size).panel if claimed else place_of(size, playing_card)
    return Box(
        box.x / size.width, 1 - box.top / size.height, box.width / size.width, box.height / size.height
    )


def misprints(kit: KitSource, **options: Unpack[LookOptions]) -> list[str]:
    """A note for each name in the kit that would not print as it is written."""
    look = make_look(kit := as_kit(kit), **options)
    for name in (kit.title, *(team.title for team in kit.teams), *(each.name for _, each in kit.players())):
        look.type.setting(name, "display")
    return look.type.take_notes()


def first_pages(pdf: bytes, count: int, width: int = PAGE_PIXELS) -> list[bytes]:
    """As PNG pictures."""
    return [png(picture, SCREEN_DOTS) for picture in islice(page_pictures(pdf, width), count)]
