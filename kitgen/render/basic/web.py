"""The two pages as one HTML file, which plays on a phone with no server or network."""

import base64
import hashlib
import io
import json
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Template
from PIL import Image

from kitgen.game.basic import (
    CRUNCH_TURNS,
    QUARTERS,
    RALLY_BEHIND,
    RALLY_SUITS,
    RALLY_WORDS,
    BasicGame,
    BasicPlayer,
    BasicTeam,
    Flip,
)
from kitgen.game.deck import DECK_SIZE, SUITS, ace_up, code, label
from kitgen.render.basic import words
from kitgen.render.basic.chart import ground, suit_runs
from kitgen.render.basic.portrait import jersey_sign, side_look
from kitgen.render.canvas.color import readable, text_on
from kitgen.render.canvas.paper import Size
from kitgen.render.canvas.pictures import picture_jpeg
from kitgen.render.look import Look
from kitgen.store.bundled import TEMPLATES

# In points at print resolution. At these sizes and this quality, 36 photos leave the file under 300 kB.
_FACE, _MARK = Size(17, 17), Size(80, 40)
_QUALITY = 70


@cache
def _parts() -> tuple[Template, dict[str, str]]:
    """The page, and what goes into every copy of it."""
    page, style, script = (
        (TEMPLATES / "basic" / f"game.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    style_hash, script_hash = (
        base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (style, script)
    )
    policy = "default-src 'none'; img-src data:; "
    policy += f"style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'"
    return Template(page, autoescape=True), {"style": style, "script": script, "policy": policy}


def basic_game_html(
    game: BasicGame, look: Look, *, recipient: str = "", giver: str = "", back: str = ""
) -> str:
    """The script knows the rules, and is given every number and name.

    A gift names its `recipient` and `giver`. `back` is the address of the studio's page that opened it.
    """
    numbers = {
        "teams": [_team(team, side_look(look, game, side)) for side, team in enumerate(game.teams)],
        "cards": [{"code": code(card), "label": label(card)} for card in range(DECK_SIZE)],
        "results": [
            {"label": each.label, "points": each.points, "ground": fill, "ink": text_on(fill)}
            for each in Flip
            for fill in [ground(look.theme, each)]
        ],
        "blocked": Flip.TWO,
        "rebounded": Flip.MISS,
        "firstQuarter": game.quarters[0],
        "quarters": QUARTERS,
        "crunchTurns": CRUNCH_TURNS,
        "crunchName": words.page_rules(game).steps[-1].heading,
        "rallyBehind": RALLY_BEHIND if game.rallies else None,
        "rallyCards": dict(zip(*map(ace_up, RALLY_SUITS), strict=True)),
        "rally": RALLY_WORDS,
        "kids": game.terms.kids,
        "accent": readable(look.theme.accent),
    }
    page, fixed = _parts()
    return page.render(
        fixed,
        numbers=numbers | {"key": hashlib.sha256(json.dumps(numbers).encode()).hexdigest()[:16]},
        name=words.game_name(game, look),
        mark=look.mark and _picture(look.mark, _MARK, crop=False),
        dedication=words.dedication(recipient, giver),
        back=back,
        own=[any(row.featured for row in team.players) for team in game.teams],
        home=game.teams[0].title,
        away=game.teams[1].title,
        about=[*dict.fromkeys(team.league for team in game.teams if not game.terms.kids), *words.terms(game)],
        rules=words.screen_rules(game),
    )


def _team(team: BasicTeam, look: Look) -> dict[str, Any]:
    color = look.colors(team.team).strong
    return {
        "title": team.title,
        "color": color,
        "start": team.start,
        "blocks": team.blocks,
        "rebounds": team.rebounds,
        "crunch": team.crunch,
        "players": [_player(team, row, look) for row in team.players],
    }


def _player(team: BasicTeam, row: BasicPlayer, look: Look) -> dict[str, Any]:
    photo = look.photo(team.team, row.player)
    return {
        "name": row.name,
        "sign": jersey_sign(row.player),
        "photo": photo and _picture(photo, _FACE, crop=True),
        "featured": row.featured,
        "boxes": row.boxes,
        "counts": row.chart.counts,
        "ladder": row.chart.ladder(),
        "suits": [
            {"suit": suit, "runs": [run._asdict() for run in suit_runs(row.chart, suit)]} for suit in SUITS
        ],
    }


def _picture(path: Path, size: Size, crop: bool) -> str:
    small = io.BytesIO()
    Image.open(io.BytesIO(picture_jpeg(path, size, crop, False))).save(small, "JPEG", quality=_QUALITY)
    return "data:image/jpeg;base64," + base64.b64encode(small.getvalue()).decode()
