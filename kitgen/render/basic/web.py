"""A league's team pages as one HTML file, which plays on a phone with no server or network.

The scripts in templates/basic know the rules. Every number and name that they use comes from here.
"""

import base64
import hashlib
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Template
from jinja2.utils import htmlsafe_json_dumps
from markdown_it import MarkdownIt
from PIL import Image

from kitgen.game.basic import (
    CRUNCH_TURNS,
    QUARTERS,
    RALLY_BEHIND,
    RALLY_SUITS,
    RALLY_WORDS,
    BasicGame,
    BasicPlayer,
    Flip,
    TeamPage,
)
from kitgen.game.deck import RANKS, SUIT_LETTERS, SUITS
from kitgen.model.guest import with_guest
from kitgen.render.basic import words
from kitgen.render.basic.players import ground, jersey_sign
from kitgen.render.canvas.color import readable, text_on
from kitgen.render.canvas.paper import Size
from kitgen.render.canvas.pictures import picture_jpeg
from kitgen.render.look import Look
from kitgen.store.bundled import TEMPLATES

SCRIPTS = ("rules", "saved", "parts", "figures", "court", "menu", "play")  # each uses those before it

# In points at print resolution. At these sizes and this quality, 36 photos leave the file under 300 kB.
_FACE, _MARK = Size(17, 17), Size(80, 40)
_QUALITY = 70
_LETTER = MarkdownIt("js-default", {"breaks": True}).disable(["image", "table", "code"])


@dataclass(frozen=True, kw_only=True)
class Front:
    """What one copy of the page says, and to whom."""

    giver: str = ""
    letter: str = ""  # Markdown, in which HTML stays text
    links: tuple[tuple[str, str], ...] = ()  # the label and address of each file that lies beside the page
    reader: str = ""  # is greeted, and has already joined the team
    key: str = ""  # keeps apart the saved games of copies that are otherwise alike; the page holds its hash
    side: int = 0  # which team of the opening game the reader coaches
    rematches: bool = False  # whether another team of the reader's gets an opponent of its own strength
    back: str = ""  # the address of the studio's page that opened this one


class WebPage:
    """The page for a league. Its teams are prepared once, so that each reader's copy costs little."""

    def __init__(self, pages: Sequence[TeamPage], look: Look) -> None:
        self._look = look
        self._league = _json([_page(page, look, photos=False) for page in pages])

    def html(self, game: BasicGame, front: Front | None = None) -> str:
        """Write a copy that opens on this game, whose two pages need not be the league's."""
        front, look, kids = front or Front(), self._look, game.terms.kids
        opening = {
            "pages": [_page(page, look, photos=True) for page in game.teams],
            "terms": asdict(game.terms),
            "side": front.side,
            "reader": front.reader,
            "giver": front.giver,
            "rematches": front.rematches,
        }
        name = words.game_name(look)
        key = _digest(_json([opening, name, front.key]) + self._league)
        template, fixed = _template()
        return template.render(
            fixed,
            facts=_json(_facts(look, kids) | {"opening": opening, "key": key, "title": name}),
            league=self._league,
            name=name,
            front=front,
            kids=kids,
            mark=look.mark and _picture(look.mark, _MARK, crop=False),
            dedication=words.dedication(front.reader, front.giver),
            letter=_LETTER.render(front.letter),
            leagues=[*dict.fromkeys(page.league for page in game.teams if page.league and not kids)],
            credits=[*dict.fromkeys(page.credit for page in game.teams if page.credit)],
            rules=words.every_rule(game.teams[0], kids),
        )


@cache
def _template() -> tuple[Template, dict[str, str]]:
    """Load the page, and what goes into every copy: its style, its script, and a ban on all else."""

    def read(name: str) -> str:
        return (TEMPLATES / "basic" / name).read_text(encoding="utf-8")

    style, script = read("game.css"), '"use strict";\n' + "\n".join(read(f"{name}.js") for name in SCRIPTS)
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src 'sha256-{_digest(style)}'; script-src 'sha256-{_digest(script)}'"
    )
    return Template(read("game.html"), autoescape=True), {"style": style, "script": script, "policy": policy}


def _facts(look: Look, kids: bool) -> dict[str, Any]:
    """Gather what is the same for every team: the deck, the rules' numbers and the colors."""
    grounds = {result: ground(look.theme, result) for result in Flip}
    return {
        "ranks": RANKS,
        "suits": SUITS,
        "suitLetters": SUIT_LETTERS,
        "results": [
            {"label": result.label, "points": result.points, "ground": fill, "ink": text_on(fill)}
            for result, fill in grounds.items()
        ],
        "blocked": Flip.TWO,
        "rebounded": Flip.MISS,
        "quarters": QUARTERS,
        "crunchTurns": CRUNCH_TURNS,
        "crunchName": words.page_rules(kids).steps[-1].heading,
        "rallyBehind": RALLY_BEHIND,
        "rallySuits": [SUITS.index(suit) for suit in RALLY_SUITS],
        "rallyWords": RALLY_WORDS,
        "accent": readable(look.theme.accent),
    }


def _page(page: TeamPage, look: Look, photos: bool) -> dict[str, Any]:
    """Give a page's numbers, and those that take their place when the reader joins the team."""
    numbers = {
        "title": page.title,
        "otherNames": [page.team.short_title, *page.team.other_names],
        "league": page.league,
        "color": look.colors(page.team).strong,
        "rating": page.rating,
        "players": [_row(row, look.photo(page.team, row.player) if photos else None) for row in page.players],
        "crunch": page.crunch,
        "takesOut": page.takes_out,
        "defense": words.defense_line(page).text,
        "blocks": page.blocks,
        "rebounds": page.rebounds,
        "homeRebounds": page.home_rebounds,
        "strip": page.strip,
        "homeStrip": page.home_strip,
        "allows": page.allows,
    }
    if any(row.featured for row in page.players):
        return numbers
    joined = with_guest(page)
    boxes, chart = [row.boxes for row in joined.players], joined.players[-1].chart.counts
    return numbers | {"withGuest": {"boxes": boxes, "chart": chart, "rebounds": joined.rebounds}}


def _row(row: BasicPlayer, photo: Path | None) -> dict[str, Any]:
    numbers = {
        "name": row.name,
        "sign": jersey_sign(row.player),
        "chart": row.chart.counts,
        "boxes": row.boxes,
        "real": words.real_averages(row.player).get("PTS"),
        "photo": photo and _picture(photo, _FACE, crop=True),
        "featured": row.featured,
    }
    return {name: value for name, value in numbers.items() if value}


def _picture(path: Path, size: Size, crop: bool) -> str:
    """Give a small copy of a picture, as an address that holds it whole."""
    small = io.BytesIO()
    Image.open(io.BytesIO(picture_jpeg(path, size, crop))).save(small, "JPEG", quality=_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(small.getvalue()).decode()


def _json(numbers: Any) -> str:
    """Write JSON that no name can break out of, inside a script element."""
    return htmlsafe_json_dumps(numbers, separators=(",", ":"))


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
