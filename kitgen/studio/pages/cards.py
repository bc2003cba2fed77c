"""A team's cards, and the page on which one is changed."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from kitgen.api import editing
from kitgen.api.printing import card_png
from kitgen.check.report import MEASURE_NAMES
from kitgen.studio.saved.forms import changed, number_in
from kitgen.studio.saved.records import BUILT
from kitgen.studio.state import chosen_team, folder, look, open_kit, picture, records, see_other
from kitgen.studio.words import SETTINGS, label

pages = Blueprint("cards", __name__)
CARD_PIXELS = 600


@pages.get("/")
def team() -> str:
    own, made = chosen_team(open_kit()), records()
    built = made.all().get(BUILT)
    return render_template(
        "team.html",
        team=own,
        edited=editing.edited(folder(), own.name),
        notes=built.notes if built else (),
        built=built if built and made.is_current(built) and BUILT in made.whole("printout") else None,
    )


@pages.get("/card.png")
def card() -> Response:
    asked = request.args
    back = asked.get("side") == "back"
    return picture(
        card_png(open_kit(), asked["team"], asked["player"], width=CARD_PIXELS, back=back, **look(asked))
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
        grades={name: f"{grade:g}" for name, grade in _sliders(own.name, player.name).items()},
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
            now = _sliders(*who[1:])
            given = {name: number_in(name, float, label(name, "grades")) for name in now if changed(name)}
            if moved := {name: grade for name, grade in given.items() if grade != now[name]}:
                editing.set_grades(*who, moved)
        case "ranges":
            names = [name for name in SETTINGS["ranges"] if changed(name)]
            editing.set_ranges(*who, {name: number_in(name, int, label(name, "ranges")) for name in names})
        case "house":
            editing.set_house(*who, "house" in form)
        case "undo" | "undo-all" as change:
            editing.undo(*who, everything=change == "undo-all")
    return see_other(".editor", team=who[1], player=who[2], opponent=form.get("opponent"))


def _sliders(team: str, player: str) -> dict[str, float]:
    """His grades, to the half."""
    kit = open_kit()
    grades = editing.grades_of(kit, kit.team(team).player(player))
    return {name: round(2 * getattr(grades, name)) / 2 for name in SETTINGS["grades"]}
