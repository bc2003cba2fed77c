"""The basic game: choose a pairing, and print it or play it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, g, render_template, url_for
from werkzeug import Response

from kitgen.api import basic
from kitgen.api.editing import current_kit
from kitgen.api.previewing import basic_screen, first_pages
from kitgen.game.basic import BasicGame
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.store.kit_file import BASIC_FILE
from kitgen.studio.guards import OWN_POLICY
from kitgen.studio.pages.printing import printout_page
from kitgen.studio.saved.forms import Field, SavedForm
from kitgen.studio.state import (
    folder,
    look,
    open_kit,
    picture,
    printed_form,
    see_other,
    start_record,
    told_look,
)
from kitgen.studio.words import SETTINGS

pages = Blueprint("basic", __name__)
Choices = tuple[tuple[str, str], ...]


class Drawn(NamedTuple):
    game: BasicGame
    pdf: bytes


def _form() -> SavedForm:
    kit = open_kit()
    names = list(dict.fromkeys(team.name for team in (*kit.printed_teams, *kit.teams)))
    fields = {
        "home": Field(names[0], names),
        "away": Field(names[1], names),
        "game": Field("whole", SETTINGS["basic_games"]),
        "court": Field("home", SETTINGS["courts"]),
    }
    return printed_form("basic", fields)


@pages.app_template_global()
def told_pairing(chosen: Mapping[str, str]) -> str:
    """As the pages will have it: children never meet a made-up team."""
    teams = [g.kit.team(chosen[side]) for side in ("home", "away")]
    real = [team for team in teams if not (chosen["game"] == "kids" and g.kit.is_stand_in(team))] or teams
    home, away = real[0], real[-1]
    return f"{home.title} against {'itself' if home == away else away.title}"


@pages.app_template_global()
def basic_choices() -> dict[str, Any]:
    return _form().saved()


def _terms(chosen: Mapping[str, str]) -> dict[str, Any]:
    """The kids' edition is always short and even."""
    if chosen["game"] == "kids":
        return {"kids": True}
    return {term: term in (chosen["court"], chosen["game"]) for term in ("neutral", "handicap", "short")}


def _drawn(chosen: Mapping[str, str]) -> Drawn:
    return _draw(folder(), g.version, tuple(chosen.items()))


@lru_cache(maxsize=4)
def _draw(own: Path, _version: str, choices: Choices) -> Drawn:
    """Kept, since a page, its pictures and its game all ask for it."""
    kit, chosen = current_kit(own), dict(choices)
    game = basic.basic_game(kit, chosen["home"], chosen["away"], **_terms(chosen))
    return Drawn(game, basic.basic_files(kit, game, **look(chosen))[0][BASIC_FILE])


@pages.get("/basic")
def choose() -> str:
    form = _form()
    try:
        game, problems = _drawn(form.showing()).game, tuple[str, ...]()
    except InputError as error:
        game, problems = None, error.problems
    return render_template("basic.html", form=form, game=game, problems=problems)


@pages.post("/basic/choices")
def save_choices() -> Response:
    _form().save()
    return see_other(".choose")


@pages.get("/basic/<int(max=1):page>.png")
def preview(page: int) -> Response:
    return picture(first_pages(_drawn(_form().showing()).pdf, page + 1)[page])


@pages.post("/basic/play")
def start() -> Response:
    return see_other(".play", **_form().take())


@pages.get("/basic/play")
def play() -> Response:
    """The page that a printout has for a phone. The address names its pairing, so a reload keeps it."""
    chosen = _form().showing()
    page = basic_screen(g.kit, _drawn(chosen).game, url_for(".choose"), **look(chosen))
    return Response(page, mimetype="text/html", headers=OWN_POLICY)


@pages.post("/basic")
def make() -> Response:
    chosen = _form().take()
    kit, terms, options = open_kit(), _terms(chosen), look(chosen)
    holds = {
        "Teams": told_pairing(chosen),
        "Game": SETTINGS["basic_games"][chosen["game"]],
    }
    if "kids" not in terms:
        holds["Court"] = SETTINGS["courts"][chosen["court"]]

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        progress("Fitting and checking the pages", 0, 1)
        done = basic.print_basic(kit, chosen["home"], chosen["away"], out, web=True, **terms, **options)
        findings = list(map(str, done.check.findings))
        if not done.check.passed:
            raise InputError(*findings)
        return done.paths, [*findings, *done.notes]

    holds |= told_look(chosen)
    return start_record("printout", "basic", holds, making, back=url_for(".choose"), goal=printout_page)
