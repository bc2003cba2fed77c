"""Choose what to print, see its first page, make it, and hand over the files of anything that was made."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from flask import Blueprint, abort, render_template, request, send_file
from werkzeug import Response

from kitgen.api.artwork import is_within, own_path
from kitgen.api.printing import card_png, print_kit
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.render.layouts.layout import layout_for
from kitgen.render.look import make_look
from kitgen.render.order import CARDS, WHOLE_KIT, PrintOptions
from kitgen.store.folder import KIT_FILE, outdated_pages, slug
from kitgen.studio.folders import FOLDERS, KitFolder, Record, is_intact
from kitgen.studio.forms import SHOW_OR_SAVE, Chosen, Field, SavedForm, look_fields, ticked_teams
from kitgen.studio.pages import first_pages, picture, see_other, start_record
from kitgen.studio.words import SETTINGS, look_in_words, teams_in_words

pages = Blueprint("printing", __name__)
LAYOUTS = SETTINGS["layouts"]
_LOOSE_FILES = (WHOLE_KIT.file, "*.pdf", f"{FOLDERS['printout']}/*/*.pdf", KIT_FILE)  # as they are listed


def _form(folder: KitFolder) -> SavedForm:
    kit = folder.kit
    fields = {
        "layout": Field(PrintOptions.layout, LAYOUTS),
        "teams": Field([team.name for team in kit.printed_teams], {team.name for team in kit.teams}),
        "card": Field(known=SETTINGS["card_sizes"]),
        "edition": Field("usual", SETTINGS["editions"]),
        "flip": Field("long", SETTINGS["flips"]),
        "right": Field("0"),
        "up": Field("0"),
    }
    return SavedForm(own_path(folder.path, "print"), look_fields(kit.paper) | fields)


def _order(folder: KitFolder, chosen: Chosen) -> PrintOptions:
    """The page hides the choices that a layout has no use for, and they are left out here."""
    layout = LAYOUTS[chosen["layout"]]
    try:
        offset = (float(chosen["right"] or 0), float(chosen["up"] or 0)) if "backs" in layout else None
    except ValueError:
        raise InputError("The offset needs two numbers of millimeters, such as 1.5 and -2.") from None
    return PrintOptions(
        layout=chosen["layout"],
        teams=chosen["teams"],
        kids=chosen["edition"] == "kids" and "adults" not in layout,
        flip=chosen["flip"] if offset else None,
        offset=offset,
        portable=True,
        **vars(folder.look(chosen)),
    )


@pages.route("/print", methods=SHOW_OR_SAVE)
def choose(folder: KitFolder) -> str:
    form, problems = _form(folder).save(), tuple[str, ...]()
    try:
        order = _order(folder, form.showing())
        layout_for(order, make_look(folder.kit, order))
    except InputError as error:
        problems = error.problems
    loose, outdated = _loose_files(folder), outdated_pages(folder.path)
    return render_template("print.html", form=form, problems=problems, loose=loose, outdated=outdated)


@pages.get("/page.png")
def preview(folder: KitFolder) -> Response:
    """The first page of a team's cards. A layout that makes images shows one card."""
    kit, chosen = folder.kit, _form(folder).showing()
    team, order = kit.team(request.args["team"]), _order(folder, chosen)
    cards = [(team.name, player.name) for player in team.players]
    if order.layout in ("images", "tts"):
        return picture(card_png(kit, *cards[0], kids=order.kids, **vars(folder.look(chosen))))
    with TemporaryDirectory() as out:
        print_kit(kit, out, **vars(replace(order, teams=(), players=cards)))
        return picture(first_pages(Path(out, CARDS.file).read_bytes(), 1)[0])


@pages.post("/print/make")
def make(folder: KitFolder) -> Response:
    chosen = _form(folder).take()
    kit, order = folder.kit, _order(folder, chosen)
    holds = {"Teams": teams_in_words(kit, [kit.team(name) for name in ticked_teams(chosen)])}
    holds |= look_in_words(chosen)
    if order.kids:
        holds["Edition"] = SETTINGS["editions"]["kids"]
    if order.card:
        holds["Card size"] = SETTINGS["card_sizes"][order.card]
    if order.offset:
        holds |= {"Flip": SETTINGS["flips"][order.flip], "Offset": "{:g}, {:g} mm".format(*order.offset)}

    def making(out: Path, progress: Progress) -> list[str]:
        return print_kit(kit, out, progress=progress, **vars(order)).notes

    return start_record(
        folder, Record("printout", order.layout, holds), making, back=".choose", goal=".printed"
    )


@pages.get("/printed")
def printed(folder: KitFolder) -> str:
    key = request.args["made"]
    return render_template("printed.html", key=key, record=folder.record(key))


def _loose_files(folder: KitFolder) -> dict[str, Path]:
    """The files that no record describes: the kit's data, and what a build or the command line printed."""
    own, recorded = folder.path, {name for each in folder.records().values() for name in each.files}
    paths = (path for pattern in _LOOSE_FILES for path in sorted(own.glob(pattern)) if is_within(path, own))
    found = {path.relative_to(own).as_posix(): path for path in paths}
    return {name: path for name, path in found.items() if name not in recorded and "/." not in f"/{name}"}


@pages.get("/files/<path:name>")
def loose_file(folder: KitFolder, name: str) -> Response:
    return send_file(_loose_files(folder).get(name) or abort(404), as_attachment=True)


def _as_made(folder: KitFolder, record: Record, name: str) -> Path:
    """One of a record's files, if it is still the one that its page describes."""
    if not is_intact(folder.home(record), name, record.files.get(name) or abort(404)):
        raise InputError(f"{Path(name).name} has been changed or removed since it was made. Make it again.")
    return folder.home(record) / name


@pages.get("/made/<key>/<path:name>")
def download(folder: KitFolder, key: str, name: str) -> Response:
    return send_file(_as_made(folder, folder.record(key), name), as_attachment=True)


@pages.get("/zips/<key>/<name>.zip")
def zipped(folder: KitFolder, key: str, name: str) -> Response:
    record = folder.record(key)
    paths, place = [_as_made(folder, record, file) for file in record.files], folder.place(key, record)
    content = TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(content, "w") as archive:
        for path in paths:
            file = path.read_bytes()
            if record.style == "tts":  # an earlier release named this computer's folder in it
                file = re.sub(rb"file:///\S*/tts\b", b"file:///FOLDER/tts", file)
            archive.writestr((slug(name) / path.relative_to(place)).as_posix(), file)
    content.seek(0)
    return send_file(content, "application/zip", as_attachment=True, download_name=f"{slug(name)}.zip")


@pages.post("/made/<key>/remove")
def remove(folder: KitFolder, key: str) -> Response:
    record = folder.record(key)
    folder.remove(key)
    return see_other(".choose" if record.kind == "printout" else "gifts.letter")
