"""All that is done to whole kits: making, combining, renaming and deleting them, and following their jobs."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, abort, current_app, redirect, render_template, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.api.artwork import copy_artwork, own_path
from kitgen.api.balancing import combine
from kitgen.api.editing import set_title
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.order import DEFAULT_LAYOUT, REPORT
from kitgen.store.atomic import writing_to
from kitgen.studio.folders import BUILT, KitFolder, Record
from kitgen.studio.forms import SHOW_OR_SAVE, Field, SavedForm, ticked_teams
from kitgen.studio.pages import see_other, start_job, studio

pages = Blueprint("kits", __name__)
DEMO = "demo"  # the name of its folder


@pages.post("/demo")
def demo() -> Response:
    if DEMO in studio().folders.kits():
        return see_other("cards.team", folder=DEMO)
    return make_kit(
        DEMO, url_for("starting.first"), lambda out, progress: building.demo(out, progress=progress)
    )


def make_kit(title: str, back: str, make: Callable[[Path, Progress], building.Built]) -> Response:
    """Start a job that makes a kit in a new folder, so that no other kit can be harmed."""
    folders, addresses = studio().folders, current_app.url_map.bind("")

    def work(progress: Progress) -> str:
        folder = folders.new_folder(title)
        try:
            built = make(folder.path, progress)
        finally:
            with suppress(OSError):
                folder.path.rmdir()  # which works only if nothing was built
        folder.save_check(folder.digests("fonts")[0], built.report, folder.path / REPORT.file)
        folder.save_record(BUILT, Record("printout", DEFAULT_LAYOUT, {}), built.notes)
        return addresses.build("cards.team", {"folder": folder.path.name})

    return start_job(f"Making {title or 'your kit'}", back, work)


def _combining_form() -> SavedForm:
    kits = studio().folders.kits()
    fields = {
        "title": Field("Greatest teams", prose=True),
        "teams": Field([], {f"{name}/{team}" for name, kit in kits.items() for team in kit.summary.teams}),
        "rules": Field(known=kits),
    }
    return SavedForm(own_path(studio().folders.root, "combine"), fields)


@pages.route("/combine", methods=SHOW_OR_SAVE)
def combining() -> str:
    return render_template("combine.html", chosen=_combining_form().save().saved())


@pages.post("/combine/make")
def make_combined() -> Response:
    chosen = _combining_form().take()
    named = [each.partition("/") for each in ticked_teams(chosen)]
    named.sort(key=lambda each: each[0] != chosen["rules"])  # the first kit's rules hold
    if chosen["rules"] not in ("", named[0][0]):
        raise InputError(
            "No team is ticked in the kit whose rules you chose. Tick one, or choose other rules."
        )
    title, teams = chosen["title"].strip(), [(studio().folders[kit], team) for kit, _, team in named]

    def work(out: Path, progress: Progress) -> building.Built:
        built = combine(
            [(each.path, name) for each, name in teams], out, title=title or None, progress=progress
        )
        for (source, name), team in zip(teams, built.kit.teams, strict=True):
            copy_artwork(source.path, source.kit, source.kit.team(name), out, built.kit, team)
        return built

    return make_kit(title, url_for(".combining"), work)


def _renaming_form(folder: KitFolder) -> SavedForm:
    return SavedForm(own_path(folder.path, "about"), {"title": Field(folder.summary.title)})


@pages.route("/kits/<folder>/about", methods=SHOW_OR_SAVE)
def about(folder: KitFolder) -> str:
    return render_template("about.html", chosen=_renaming_form(folder).save().saved())


@pages.post("/kits/<folder>/rename")
def rename(folder: KitFolder) -> Response:
    form = _renaming_form(folder)
    set_title(folder.path, form.save().saved()["title"])
    form.set({"title": []})
    return see_other(".about")


@pages.post("/kits/<folder>/delete")
def delete(folder: KitFolder) -> Response:
    if any(job.kit == folder.path.name for job in studio().busy_jobs()):
        raise InputError("This kit has a job that is not finished. Wait for it, or cancel it under “Jobs”.")
    studio().folders.delete(folder)
    return see_other("starting.first", _anchor="deleted")


@pages.post("/deleted/<key>/restore")
def restore(key: str) -> Response:
    studio().folders.restore(studio().folders.deleted().get(key) or abort(404))
    return see_other("starting.first", _anchor="kits")


@pages.post("/deleted/<key>/erase")
def erase(key: str) -> Response:
    folder = studio().folders.deleted().get(key) or abort(404)
    with writing_to(folder.path):
        shutil.rmtree(folder.path.parent)  # which holds its private folder too
    return see_other("starting.first", _anchor="kits")


@pages.get("/jobs")
def jobs() -> str:
    return render_template("jobs.html")


@pages.get("/jobs/<key>")
def job(key: str) -> Response | str:
    found = studio().jobs.get(key) or abort(404)
    return redirect(found.goal, 303) if found.goal else render_template("job.html", key=key, job=found)


@pages.post("/jobs/<key>/cancel")
def cancel(key: str) -> Response:
    (studio().jobs.get(key) or abort(404)).cancel()
    return see_other(".job", key=key)
