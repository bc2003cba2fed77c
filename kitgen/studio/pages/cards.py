"""A team's cards, the page on which one is changed, and the check of the whole kit."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request, send_file, url_for
from werkzeug import Response

from kitgen.api import checking, editing
from kitgen.api.artwork import OWN_FOLDER, own_path
from kitgen.api.printing import card_png
from kitgen.check.report import MEASURE_NAMES
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.order import REPORT
from kitgen.store.atomic import write_atomically
from kitgen.store.folder import foreign_files
from kitgen.studio.forms import changed, number_in
from kitgen.studio.records import BUILT, LastCheck, is_intact, kit_digests, last_check, save_check
from kitgen.studio.state import chosen_team, folder, look, open_kit, picture, records, see_other, start_job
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
        built=built if built and made.is_current(built) else None,
    )


@pages.get("/card.png")
def card() -> Response:
    asked = request.args
    back = asked.get("side") == "back"
    return picture(
        card_png(
            open_kit(), asked["team"], asked["player"], width=CARD_PIXELS, back=back, **vars(look(asked))
        )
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


@dataclass(frozen=True)
class Readiness:
    """What someone should know before printing."""

    last: LastCheck | None
    outdated: bool  # the kit has changed since
    misprints: list[str]

    @property
    def check(self) -> LastCheck | None:
        return None if self.outdated else self.last

    @property
    def tone(self) -> str:
        if self.misprints:
            return "doubt"
        if self.check and not self.check.passed:
            return "bad"
        return "good" if self.check else ""

    @property
    def headline(self) -> str:
        if self.tone == "doubt":
            return "Some names will not print as written."
        return self.check.headline if self.check else ""


@pages.app_template_global()
def readiness() -> Readiness:
    """Return what any page of a kit may say of its check and its names."""
    last = last_check(own := folder())
    outdated = last is not None and last.kit not in kit_digests(own)
    misprints = checking.misprints(g.kit, look({})) if "kit" in g else []
    return Readiness(last, outdated, [finding.message for finding in misprints])


@pages.get("/check")
def verdict() -> str:
    with suppress(InputError):  # the check says what is wrong
        open_kit()
    return render_template("check.html", has_report=bool(_report_file()))


@pages.post("/check")
def check() -> Response:
    own, goal = folder(), url_for(".verdict")

    def work(progress: Progress) -> str:
        checked = kit_digests(own)[0]
        kit, report = checking.examine(own, progress=progress)
        save_check(own, checked, report, None)  # the verdict stands, even if its PDF cannot be written
        if foreign_files(own, [REPORT.file]):  # the user has written on it, so it stays
            write_atomically(pdf := own_path(own, REPORT.file), checking.report_pdf(kit, report, own))
        else:
            pdf = checking.write_report(own, kit, report)
        save_check(own, checked, report, pdf)
        return goal

    return start_job("Checking the kit", goal, work)


@pages.get("/check/report.pdf")
def download_report() -> Response:
    return send_file(_report_file() or abort(404), as_attachment=True)


def _report_file() -> Path | None:
    """The PDF of the last check, if it is still as it was written."""
    last = last_check(own := folder())
    names = (REPORT.file, f"{OWN_FOLDER}/{REPORT.file}")
    return next((own / name for name in names if last and is_intact(own, name, last.report)), None)
