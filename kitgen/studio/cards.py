"""A team's cards, and the page on which one is changed."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from kitgen.api import editing
from kitgen.api.printing import card_png
from kitgen.check.answers import headline
from kitgen.check.report import MEASURE_NAMES
from kitgen.game.errors import InputError
from kitgen.studio.kit_folders import downloads
from kitgen.studio.state import chosen_team, folder, open_kit, studio
from kitgen.studio.words import SETTINGS, label

pages = Blueprint("cards", __name__)
Number = TypeVar("Number", int, float)
CARD_PIXELS = 600


def picture(content: bytes) -> Response:
    """Its address holds the kit's version, so the browser may keep it."""
    return Response(content, mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"})


@pages.get("/")
def team() -> str:
    own = chosen_team(open_kit())
    report = studio().reports.get(editing.version(folder()))
    return render_template(
        "team.html",
        team=own,
        edited=editing.edited(folder(), own.name),
        made=studio().made.get(request.args.get("made", "")),
        report=report,
        headline=report and headline(report),
        bound=downloads(folder()).get("kit.pdf"),
    )


@pages.get("/card.png")
def card() -> Response:
    asked = request.args
    back, theme = asked.get("side") == "back", asked.get("theme")
    return picture(
        card_png(open_kit(), asked["team"], asked["player"], width=CARD_PIXELS, back=back, theme=theme)
    )


@pages.get("/card")
def editor() -> str:
    kit = open_kit()
    own = kit.team(request.args["team"])
    player, opponent = own.player(request.args["player"]), chosen_team(kit, "opponent", besides=own)
    earlier = editing.earlier(folder(), own.name, player.name)
    return render_template(
        "card.html",
        team=own,
        player=player,
        opponent=opponent,
        grades=_sliders(own.name, player.name),
        counts=vars(player.card) | {"free_throw": player.free_throw},
        edits=len(earlier),
        now=editing.quick_verdict(kit, own.name, player, opponent.name),
        before=editing.quick_verdict(kit, own.name, earlier[0], opponent.name) if earlier else None,
        measures=MEASURE_NAMES,
    )


@pages.post("/card")
def edit() -> Response:
    form = request.form
    who = (folder(), request.args["team"], request.args["player"])
    match form["change"]:
        case "grades":
            shown = _sliders(*who[1:])
            given = {name: _number(name, float, "grades") for name in shown if name in form}
            if moved := {name: grade for name, grade in given.items() if grade != shown[name]}:
                editing.set_grades(*who, moved)
        case "ranges":
            names = [name for name in SETTINGS["ranges"] if name in form]
            editing.set_ranges(*who, {name: _number(name, int, "ranges") for name in names})
        case "undo" | "undo-all" as change:
            editing.undo(*who, everything=change == "undo-all")
    return redirect(url_for(".editor", team=who[1], player=who[2], opponent=form.get("opponent")), 303)


def _sliders(team: str, player: str) -> dict[str, float]:
    """His grades, to the half."""
    kit = open_kit()
    grades = editing.grades_of(kit, kit.team(team).player(player))
    return {name: round(2 * getattr(grades, name)) / 2 for name in SETTINGS["grades"]}


def _number(name: str, kind: Callable[[str], Number], labels: str) -> Number:
    try:
        return kind(request.form[name])
    except ValueError:
        raise InputError(f"{label(name, labels)} needs a {'whole ' * (kind is int)}number.") from None
