"""Choose what to print, see its first page, and download the files."""

import zipfile
from pathlib import Path
from tempfile import TemporaryFile

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from kitgen.api.previewing import page_png
from kitgen.api.printing import print_kit
from kitgen.game.progress import Progress
from kitgen.render.layouts.layout import DEFAULT_LAYOUT
from kitgen.store.folder import slug
from kitgen.studio.cards import picture
from kitgen.studio.kit_folders import PRINTOUTS, downloadable, downloads, files_in, subfolder
from kitgen.studio.state import Made, choice, folder, open_kit, start_job, studio, ticked_teams
from kitgen.studio.words import SETTINGS

pages = Blueprint("printing", __name__)
LAYOUTS = SETTINGS["layouts"]


@pages.get("/print")
def choose() -> str:
    kit = open_kit()
    return render_template(
        "print.html",
        layout=choice("layout", LAYOUTS, DEFAULT_LAYOUT),
        teams={team.name: team.title for team in kit.teams},
        ticked=request.args.getlist("teams") or [team.name for team in kit.printed_teams],
        downloads=downloads(folder()),
    )


@pages.get("/page.png")
def preview() -> Response:
    asked = request.args
    return picture(
        page_png(
            open_kit(), asked["team"], asked["layout"], paper=asked.get("paper"), theme=asked.get("theme")
        )
    )


@pages.post("/print")
def make() -> Response:
    held, own, form = studio(), folder(), request.form
    layout, teams = choice("layout", LAYOUTS, DEFAULT_LAYOUT), ticked_teams()
    paper, theme = form.get("paper"), form.get("theme")
    out = _place(layout)
    goal = url_for(".printed", layout=layout)

    def work(progress: Progress) -> str:
        done = print_kit(own, out, layout=layout, teams=teams, paper=paper, theme=theme, progress=progress)
        made = Made(done.notes, [path.relative_to(own).as_posix() for path in done.paths])
        return f"{goal}&made={held.made.add(made)}"

    return start_job("Making your printout", url_for(".choose"), work)


def _place(layout: str) -> Path:
    """The usual layout replaces the kit's own pages, and each other layout has a folder of its own."""
    return folder() if layout == DEFAULT_LAYOUT else subfolder(folder(), f"{PRINTOUTS}/{layout}")


@pages.get("/printed")
def printed() -> str:
    open_kit()
    made, known = studio().made[request.args["made"]], downloads(folder())
    layout = choice("layout", LAYOUTS, DEFAULT_LAYOUT)
    return render_template(
        "printed.html",
        layout=layout,
        made=made,
        files=[known[name] for name in made.files if name in known],
        folder=_place(layout),
    )


@pages.get("/files/<path:name>")
def download(name: str) -> Response:
    return send_file(downloadable(folder()).get(name) or abort(404), as_attachment=True)


@pages.get("/zips/<key>/<name>.zip")
def zipped(key: str, name: str) -> Response:
    """All that one piece of work made, without what an earlier one left in the same folder."""
    wanted, known = studio().made[key].files, files_in(folder(), "*/**/*")
    content = TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(content, "w") as archive:
        for each in filter(known.__contains__, wanted):
            archive.write(known[each], each.removeprefix(f"{PRINTOUTS}/"))
    content.seek(0)
    return send_file(content, "application/zip", as_attachment=True, download_name=f"{slug(name)}.zip")
