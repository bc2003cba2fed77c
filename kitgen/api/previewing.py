"""Look before printing: a layout's first pages, and names that would misprint. Nothing is written."""

from itertools import islice
from typing import Unpack

from kitgen.api.printing import LookOptions
from kitgen.api.reading import FileColumn, try_reading  # noqa: F401
from kitgen.game.basic import BasicGame
from kitgen.game.progress import quietly
from kitgen.model.printed_numbers import player_figures
from kitgen.render.basic.web import basic_game_html
from kitgen.render.canvas.paper import Box
from kitgen.render.canvas.pictures import page_pictures, png
from kitgen.render.cards.front import PlayerCard, areas, place_of
from kitgen.render.layouts.files import layout_files
from kitgen.render.layouts.layout import load_layout
from kitgen.render.layouts.services import card_picture
from kitgen.render.look import make_look
from kitgen.stats.inputs import ReadOptions
from kitgen.store.kit_file import KitSource, as_kit

PAGE_PIXELS = 1000
SCREEN_DOTS = 96  # an inch


def basic_screen(kit: KitSource, game: BasicGame, back: str, **options: Unpack[LookOptions]) -> str:
    """The basic game's web page, with a link back to the address `back`."""
    look = make_look(as_kit(kit), **options).among([page.team for page in game.teams])
    return basic_game_html(game, look, back=back)


def file_columns(sources, columns=None, encoding=None):  # TEMPORARY: use api.reading.try_reading
    return try_reading(sources, ReadOptions(columns=columns, encoding=encoding)).columns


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
