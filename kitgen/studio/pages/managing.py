"""Rename a kit, delete it, and bring it back."""

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from kitgen.api.editing import set_title
from kitgen.game.errors import InputError
from kitgen.studio.saved.forms import changed
from kitgen.studio.saved.kit_folders import summary
from kitgen.studio.state import folder, see_other, studio

pages = Blueprint("managing", __name__)


@pages.app_template_global()
def kit_title() -> str:
    found = studio().folders.kits().get(g.kit_name)
    return summary(found).title if found else ""


@pages.get("/kits/<kit_name>/about")
def about() -> str:
    return render_template("about.html", kit=summary(folder()), folder=folder())


@pages.post("/kits/<kit_name>/about")
def rename() -> Response:
    if changed("title"):
        set_title(folder(), request.form["title"])
    return see_other(".about")


@pages.post("/kits/<kit_name>/delete")
def delete() -> Response:
    if any(job.kit == g.kit_name for job in studio().jobs.busy()):
        raise InputError("This kit has a job that is not finished. Wait for it, or cancel it under “Jobs”.")
    studio().folders.delete(g.kit_name)
    return see_other("starting.home", _anchor="deleted")


@pages.post("/deleted/<key>/restore")
def restore(key: str) -> Response:
    studio().folders.restore(key)
    return see_other("starting.home", _anchor="kits")


@pages.post("/deleted/<key>/erase")
def erase(key: str) -> Response:
    studio().folders.erase(key)
    return see_other("starting.home", _anchor="kits")
