"""All that is done to whole kits: making, combining, renaming and deleting them, and following their jobs."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, abort, current_app, g, redirect, render_template, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.api.artwork import copy_artwork, own_path
from kitgen.api.balancing import combine
from kitgen.api.editing import current_kit, set_title
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.order import DEFAULT_LAYOUT, DEFAULT_THEME, REPORT
from kitgen.store.kit_file import KIT_FILE
from kitgen.studio.folders import KitSummary, summary
from kitgen.studio.forms import Field, SavedForm
from kitgen.studio.records import BUILT, Record, Records, kit_digests, print_digests, save_check
from kitgen.studio.state import (
    SHOW_OR_SAVE,
    folder,
    look_in_words,
    see_other,
    start_job,
    studio,
    ticked_teams,
)
from kitgen.studio.words import teams_in_words

pages = Blueprint("kits", __name__)
DEMO = "demo"  # the name of its folder


def summaries() -> dict[str, KitSummary]:
    """Sum up each kit, by its folder's name."""
    return {name: summary(own) for name, own in studio().folders.kits().items()}


@pages.post("/demo")
def demo() -> Response:
    if DEMO in studio().folders.kits():
        return see_other("cards.team", kit_name=DEMO)
    return make_kit(
        DEMO, url_for("starting.first"), lambda out, progress: building.demo(out, progress=progress)
    )


def make_kit(title: str, back: str, make: Callable[[Path, Progress], building.Built]) -> Response:
    """Start a job that makes a kit in a new folder, so that no other kit can be harmed."""
    folders, addresses = studio().folders, current_app.url_map.bind("")

    def work(progress: Progress) -> str:
        out = folders.new_folder(title)
        try:
            built = make(out, progress)
        finally:
            with suppress(OSError):
                out.rmdir()  # which works only if nothing was built
        _record_build(built, Records(out, folders.private(out)))
        return addresses.build("cards.team", {"kit_name": out.name})

    return start_job(f"Making {title or 'your kit'}", back, work)


def _record_build(built: building.Built, records: Records) -> None:
    out, kit = built.folder, built.kit
    save_check(out, kit_digests(out)[0], built.report, out / REPORT.file)
    holds = {"Teams": teams_in_words(kit, kit.printed_teams)}
    holds |= look_in_words({"paper": kit.paper, "theme": DEFAULT_THEME})
    printed = [path for path in built.paths if path.name not in (KIT_FILE, REPORT.file)]
    record = Record("printout", DEFAULT_LAYOUT, holds, print_digests(out, pictures=())[0])
    records.add(BUILT, record, printed, built.notes)


def _combining_form() -> SavedForm:
    kits = summaries()
    fields = {
        "title": Field("Greatest teams", prose=True),
        "teams": Field([], {f"{name}/{team}" for name, kit in kits.items() for team in kit.teams}),
        "rules": Field(known=kits),
    }
    return SavedForm(own_path(studio().folders.root, "combine"), fields)


@pages.route("/combine", methods=SHOW_OR_SAVE)
def combining() -> str:
    kits = dict(sorted(summaries().items(), key=lambda pair: pair[1].title.casefold()))
    return render_template("combine.html", kits=kits, chosen=_combining_form().save().saved())


@pages.post("/combine/make")
def make_combined() -> Response:
    chosen = _combining_form().take()
    named = (each.partition("/") for each in ticked_teams(chosen))
    teams = [(studio().folders.folder(kit), team) for kit, _, team in named]
    teams.sort(key=lambda pair: pair[0].name != chosen["rules"])  # the first kit's rules hold
    if chosen["rules"] not in ("", teams[0][0].name):
        raise InputError(
            "No team is ticked in the kit whose rules you chose. Tick one, or choose other rules."
        )
    title = chosen["title"].strip()

    def work(out: Path, progress: Progress) -> building.Built:
        built = combine(teams, out, title=title or None, progress=progress)
        for (source, name), team in zip(teams, built.kit.teams, strict=True):
            kit = current_kit(source)
            copy_artwork(source, kit, kit.team(name), out, built.kit, team)
        return built

    return make_kit(title, url_for(".combining"), work)


@pages.app_template_global()
def kit_title() -> str:
    """Return the title of the kit that the address names."""
    found = studio().folders.kits().get(g.kit_name)
    return summary(found).title if found else ""


def _renaming_form() -> SavedForm:
    return SavedForm(own_path(folder(), "about"), {"title": Field(kit_title())})


@pages.route("/kits/<kit_name>/about", methods=SHOW_OR_SAVE)
def about() -> str:
    return render_template("about.html", chosen=_renaming_form().save().saved(), folder=folder())


@pages.post("/kits/<kit_name>/rename")
def rename() -> Response:
    form = _renaming_form()
    set_title(folder(), form.save().saved()["title"])
    form.set({"title": []})
    return see_other(".about")


@pages.post("/kits/<kit_name>/delete")
def delete() -> Response:
    if any(job.kit == g.kit_name for job in studio().busy_jobs()):
        raise InputError("This kit has a job that is not finished. Wait for it, or cancel it under “Jobs”.")
    studio().folders.delete(g.kit_name)
    return see_other("starting.first", _anchor="deleted")


@pages.post("/deleted/<key>/restore")
def restore(key: str) -> Response:
    studio().folders.restore(key)
    return see_other("starting.first", _anchor="kits")


@pages.post("/deleted/<key>/erase")
def erase(key: str) -> Response:
    studio().folders.erase(key)
    return see_other("starting.first", _anchor="kits")


@pages.get("/jobs")
def jobs() -> str:
    return render_template("jobs.html", titles={name: kit.title for name, kit in summaries().items()})


@pages.get("/jobs/<key>")
def job(key: str) -> Response | str:
    found = studio().jobs.get(key) or abort(404)
    return redirect(found.goal, 303) if found.goal else render_template("job.html", key=key, job=found)


@pages.post("/jobs/<key>/cancel")
def cancel(key: str) -> Response:
    (studio().jobs.get(key) or abort(404)).cancel()
    return see_other(".job", key=key)
