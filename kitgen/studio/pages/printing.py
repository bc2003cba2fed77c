"""Choose what to print, see its first page, and make it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from kitgen.api.previewing import page_png
from kitgen.api.printing import print_kit
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.layouts.layout import DEFAULT_LAYOUT
from kitgen.studio.pages.downloads import other_files
from kitgen.studio.saved.forms import Field, SavedForm
from kitgen.studio.state import (
    choice,
    look,
    open_kit,
    picture,
    printed_form,
    records,
    see_other,
    start_record,
    ticked_teams,
    told_look,
)
from kitgen.studio.words import SETTINGS, told_teams

pages = Blueprint("printing", __name__)
LAYOUTS = SETTINGS["layouts"]


def _form() -> SavedForm:
    kit = open_kit()
    fields = {
        "layout": Field(DEFAULT_LAYOUT, LAYOUTS),
        "teams": Field([team.name for team in kit.printed_teams], {team.name for team in kit.teams}),
        "card": Field(known=SETTINGS["card_sizes"]),
        "edition": Field("usual", SETTINGS["editions"]),
        "flip": Field("long", SETTINGS["flips"]),
        "right": Field("0"),
        "up": Field("0"),
    }
    return printed_form("print", fields)


@pages.get("/print")
def choose() -> str:
    teams = {team.name: team.title for team in open_kit().teams}
    return render_template(
        "print.html", form=_form(), teams=teams, made=records().whole("printout"), others=other_files()
    )


@pages.post("/print/choices")
def save_choices() -> Response:
    _form().save()
    return see_other(".choose")


@pages.get("/page.png")
def preview() -> Response:
    layout = choice("layout", LAYOUTS, DEFAULT_LAYOUT)
    kids = _for_kids({**request.args, "layout": layout})
    return picture(page_png(open_kit(), request.args["team"], layout, kids=kids, **look(request.args)))


def _for_kids(chosen: Mapping[str, str]) -> bool:
    """The page hides this choice for a layout that has no such edition."""
    return chosen.get("edition") == "kids" and not LAYOUTS[chosen["layout"]].get("adults")


@pages.post("/print")
def make() -> Response:
    chosen = _form().take()
    kit, layout, teams, options = open_kit(), chosen["layout"], ticked_teams(chosen), look(chosen)
    holds = {"Teams": told_teams(kit, [kit.team(name) for name in teams])} | told_look(chosen)
    if kids := _for_kids(chosen):
        holds["Edition"] = SETTINGS["editions"]["kids"]
    if chosen["card"]:
        holds["Card size"] = SETTINGS["card_sizes"][chosen["card"]]
    flip, offset = (chosen["flip"], _offset(chosen)) if LAYOUTS[layout].get("backs") else (None, None)
    if flip and offset:
        holds |= {"Flip": SETTINGS["flips"][flip], "Offset": "{:g}, {:g} mm".format(*offset)}

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        done = print_kit(
            kit,
            out,
            layout=layout,
            teams=teams,
            kids=kids,
            flip=flip,
            offset=offset,
            progress=progress,
            **options,
        )
        return done.paths, done.notes

    return start_record("printout", layout, holds, making, back=url_for(".choose"), goal=printout_page)


def _offset(chosen: Mapping[str, Any]) -> tuple[float, float]:
    try:
        return float(chosen["right"] or 0), float(chosen["up"] or 0)
    except ValueError:
        raise InputError("The offset needs two numbers of millimeters, such as 1.5 and -2.") from None


def printout_page(key: str) -> str:
    return url_for("printing.printed", made=key)


@pages.get("/printed")
def printed() -> str:
    open_kit()
    key = request.args["made"]
    return render_template("printed.html", key=key, record=records()[key])
