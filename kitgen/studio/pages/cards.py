"""A team's cards, the page on which one is changed, and the check of the whole kit."""

from pathlib import Path

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from kitgen.api import checking, editing
from kitgen.api.artwork import OWN_FOLDER, artwork, own_path
from kitgen.api.printing import card_png
from kitgen.check.report import MEASURE_NAMES
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.order import REPORT, WHOLE_KIT
from kitgen.store.atomic import write_atomically
from kitgen.store.folder import foreign_files, our_pages, outdated_pages
from kitgen.studio.folders import KitFolder, is_intact
from kitgen.studio.forms import changed, number_in
from kitgen.studio.pages import chosen_team, picture, see_other, start_job
from kitgen.studio.words import SETTINGS, label

pages = Blueprint("cards", __name__)
CARD_PIXELS = 600


@pages.get("/")
def team(folder: KitFolder) -> str:
    own, path = chosen_team(folder.kit), folder.path
    whole = WHOLE_KIT.file in set(our_pages(path)) - set(outdated_pages(path)) and not artwork(path)
    return render_template(
        "team.html",
        team=own,
        edited=editing.edited(path, own.name),
        whole_kit_is_printed=whole and not foreign_files(path, [WHOLE_KIT.file]),
    )


@pages.get("/card.png")
def card(folder: KitFolder) -> Response:
    asked = request.args
    who, back = (folder.kit, asked["team"], asked["player"]), asked.get("side") == "back"
    return picture(card_png(*who, width=CARD_PIXELS, back=back, **vars(folder.look(asked))))


@pages.get("/card")
def editor(folder: KitFolder) -> str:
    kit = folder.kit
    own = kit.team(request.args["team"])
    player, opponent = own.player(request.args["player"]), chosen_team(kit, "opponent", besides=own)
    earlier = editing.earlier(folder.path, own.name, player.name)
    grades = vars(editing.grades_of(kit, player))  # the sliders show them to the half
    return render_template(
        "card.html",
        team=own,
        player=player,
        opponent=opponent,
        grades={name: f"{round(2 * grades[name]) / 2:g}" for name in SETTINGS["grades"]},
        counts=vars(player.card) | {"free_throw": player.free_throw},
        edits=len(earlier),
        now=editing.quick_verdict(kit, own.name, player, opponent.name),
        before=editing.quick_verdict(kit, own.name, earlier[0], opponent.name) if earlier else None,
        measures=MEASURE_NAMES,
    )


@pages.post("/card")
def edit(folder: KitFolder) -> Response:
    form = request.form
    who = (folder.path, request.args["team"], request.args["player"])
    match form["change"]:
        case "grades":
            names = [name for name in SETTINGS["grades"] if changed(name)]
            editing.set_grades(*who, {name: number_in(name, float, label(name, "grades")) for name in names})
        case "ranges":
            names = [name for name in SETTINGS["ranges"] if changed(name)]
            editing.set_ranges(*who, {name: number_in(name, int, label(name, "ranges")) for name in names})
        case "house":
            editing.set_house(*who, "house" in form)
        case "undo" | "undo-all" as change:
            editing.undo(*who, everything=change == "undo-all")
    return see_other(".editor", team=who[1], player=who[2], opponent=form.get("opponent"))


@pages.get("/check")
def verdict(folder: KitFolder) -> str:
    return render_template("check.html", has_report=bool(_report_file(folder)))


@pages.post("/check")
def check(folder: KitFolder) -> Response:
    path, goal = folder.path, url_for(".verdict")

    def work(progress: Progress) -> str:
        checked = folder.digests("fonts")[0]
        kit, report = checking.examine(path, progress=progress)
        try:
            pdf = checking.write_report(path, kit, report)
        except InputError:  # the user has written on the last one, or has it open, so it stays
            write_atomically(pdf := own_path(path, REPORT.file), checking.report_pdf(kit, report, path))
        folder.save_check(checked, report, pdf)
        return goal

    return start_job("Checking the kit", goal, work)


@pages.get("/check/report.pdf")
def download_report(folder: KitFolder) -> Response:
    return send_file(_report_file(folder) or abort(404), as_attachment=True)


def _report_file(folder: KitFolder) -> Path | None:
    """The PDF of the last check, if it is still as it was written."""
    last, path = folder.last_check, folder.path
    names = (REPORT.file, f"{OWN_FOLDER}/{REPORT.file}")
    return next((path / name for name in names if last and is_intact(path, name, last.report)), None)
