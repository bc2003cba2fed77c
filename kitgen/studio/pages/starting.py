"""The first page, and the job that makes a kit."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, current_app, render_template, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.api.reading import blank_sheet
from kitgen.game.progress import Progress
from kitgen.render.layouts.layout import DEFAULT_LAYOUT
from kitgen.render.theme import DEFAULT_THEME
from kitgen.store.kit_file import KIT_FILE, REPORT_FILE
from kitgen.studio.saved.contents import kit_digest, print_digest
from kitgen.studio.saved.kit_folders import summary
from kitgen.studio.saved.last_check import save_check
from kitgen.studio.saved.pending import PendingBuild
from kitgen.studio.saved.records import BUILT, Record, Records
from kitgen.studio.state import see_other, start_job, studio, told_look
from kitgen.studio.words import told_teams

pages = Blueprint("starting", __name__)
DEMO = building.DEMO_FOLDER.name


@pages.get("/")
def home() -> str:
    folders = studio().folders
    return render_template(
        "home.html",
        kits={name: summary(folder) for name, folder in folders.kits().items()},
        deleted={key: summary(folder) for key, folder in folders.deleted().items()},
        unfinished={key: each for key, each in PendingBuild.all(folders.root).items() if not each.built},
        root=folders.root,
    )


@pages.get("/blank/<any(players, grades):kind>.csv")
def blank(kind: str) -> Response:
    return Response(blank_sheet(grades=kind == "grades"), mimetype="text/csv")


@pages.post("/demo")
def demo() -> Response:
    if DEMO in studio().folders.kits():
        return see_other("cards.team", kit_name=DEMO)
    return make_kit(DEMO, url_for(".home"), lambda out, progress: building.demo(out, progress=progress))


def make_kit(title: str, back: str, make: Callable[[Path, Progress], building.Built]) -> Response:
    folders, addresses = studio().folders, current_app.url_map.bind("")

    def work(progress: Progress) -> str:
        out = folders.new_folder(title)
        try:
            built = make(out, progress)
        finally:
            with contextlib.suppress(OSError):
                out.rmdir()  # which works only if nothing was built
        _keep(built)
        return addresses.build("cards.team", {"kit_name": out.name})

    return start_job(f"Making {title or 'your kit'}", back, work)


def _keep(built: building.Built) -> None:
    """Its check, its notes, and what its pages hold."""
    out, kit = built.folder, built.kit
    save_check(out, kit_digest(out), built.report, out / REPORT_FILE)
    holds = {"Teams": told_teams(kit, kit.printed_teams)}
    holds |= told_look({"paper": kit.paper, "theme": DEFAULT_THEME})
    printed = [path for path in built.paths if path.name not in (KIT_FILE, REPORT_FILE)]
    Records(out).add(
        BUILT,
        Record("printout", DEFAULT_LAYOUT, holds, print_digest(out, with_artwork=False)),
        printed,
        built.notes,
    )
