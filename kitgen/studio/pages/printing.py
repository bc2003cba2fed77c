"""Choose what to print, see its first page, make it, and hand over the files of anything that was made."""

import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from flask import Blueprint, abort, g, render_template, request, send_file
from werkzeug import Response

from kitgen.api.artwork import is_within
from kitgen.api.printing import print_kit
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress, quietly
from kitgen.model.printed_numbers import player_figures
from kitgen.render.cards.front import PlayerCard
from kitgen.render.layouts.files import layout_files
from kitgen.render.layouts.layout import layout_for
from kitgen.render.layouts.services import card_picture
from kitgen.render.look import make_look
from kitgen.render.order import DEFAULT_LAYOUT, WHOLE_KIT, PrintOptions
from kitgen.store.folder import slug
from kitgen.store.kit_file import KIT_FILE
from kitgen.studio.forms import Field, SavedForm
from kitgen.studio.records import FOLDERS, Record, is_intact
from kitgen.studio.state import (
    PAGE_PIXELS,
    SHOW_OR_SAVE,
    first_pages,
    folder,
    look,
    look_in_words,
    open_kit,
    picture,
    printed_form,
    records,
    see_other,
    start_record,
    ticked_teams,
)
from kitgen.studio.words import SETTINGS, teams_in_words

pages = Blueprint("printing", __name__)
LAYOUTS = SETTINGS["layouts"]
_LOOSE_FILES = (WHOLE_KIT.file, "*.pdf", f"{FOLDERS['printout']}/*/*.pdf", KIT_FILE)  # as they are listed


def _form() -> SavedForm:
    kit = open_kit()
    fields = {
        "layout": Field(DEFAULT_LAYOUT, LAYOUTS),
        "teams": Field([team.name for team in kit.printed_teams], {team.name for team in kit.teams}),
        "card": Field(known=SETTINGS["card_sizes"]),
        "edition": Field("usual", SETTINGS["editions"]),
        "flip": Field("long", SETTINGS["flips"]),
        "right": Field("0"),
        "up": Field("0"),
    }
    return printed_form(folder(), "print", fields)


def _order(chosen: Mapping[str, Any]) -> PrintOptions:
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
        **vars(look(chosen)),
    )


@pages.route("/print", methods=SHOW_OR_SAVE)
def choose() -> str:
    form, made = _form().save(), records().all("printout")
    described = {name for record in made.values() for name in record.files}
    try:
        order = _order(form.showing())
        problems: tuple[str, ...] = ()
        layout_for(order, make_look(g.kit, order))
    except InputError as error:
        problems = error.problems
    return render_template(
        "print.html",
        form=form,
        problems=problems,
        teams={team.name: team.title for team in open_kit().teams},
        made=made,
        others={name: path for name, path in _loose_files().items() if name not in described},
    )


@pages.get("/page.png")
def preview() -> Response:
    """The first page of a team's cards. A layout that makes images shows one card."""
    kit, order = open_kit(), _order(_form().showing())
    team, style = kit.team(request.args["team"]), make_look(kit, order, kids=order.kids)
    layout = layout_for(order, style)
    cards = [PlayerCard(team, player, player_figures(kit, team, player)) for player in team.players]
    if layout.kind in ("images", "tts"):
        return picture(card_picture(cards[0], style, PAGE_PIXELS))
    first = next(iter(layout_files(kit, cards, style, layout, quietly).values()))
    return picture(first_pages(first, 1)[0])


@pages.post("/print/make")
def make() -> Response:
    chosen = _form().take()
    kit, order = open_kit(), _order(chosen)
    holds = {"Teams": teams_in_words(kit, [kit.team(name) for name in ticked_teams(chosen)])}
    holds |= look_in_words(chosen)
    if order.kids:
        holds["Edition"] = SETTINGS["editions"]["kids"]
    if order.card:
        holds["Card size"] = SETTINGS["card_sizes"][order.card]
    if order.offset:
        holds |= {"Flip": SETTINGS["flips"][order.flip], "Offset": "{:g}, {:g} mm".format(*order.offset)}

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        done = print_kit(kit, out, progress=progress, **vars(order))
        return done.paths, done.notes

    return start_record(Record("printout", order.layout, holds), making, back=".choose", goal=".printed")


@pages.get("/printed")
def printed() -> str:
    open_kit()
    key = request.args["made"]
    return render_template("printed.html", key=key, record=records()[key])


def _loose_files() -> dict[str, Path]:
    """Those that may be had without a record: the kit's data, and what was printed outside the studio."""
    own = folder()
    paths = (path for pattern in _LOOSE_FILES for path in sorted(own.glob(pattern)) if is_within(path, own))
    found = {path.relative_to(own).as_posix(): path for path in paths}
    return {name: path for name, path in found.items() if "/." not in f"/{name}"}


def _as_made(home: Path, name: str, made: str) -> Path:
    if not is_intact(home, name, made):
        raise InputError(f"{Path(name).name} has been changed or removed since it was made. Make it again.")
    return home / name


@pages.get("/files/<path:name>")
def download(name: str) -> Response:
    """A link carries the digest of the file that its page described, and gives that or nothing."""
    kept, made = records(), request.args.get("made")
    for record in kept.all().values():
        if made and record.files.get(name) == made:
            return send_file(_as_made(kept.home(record), name, made), as_attachment=True)
    path = _loose_files().get(name) or abort(404)
    return send_file(_as_made(kept.folder, name, made) if made else path, as_attachment=True)


@pages.get("/zips/<key>/<name>.zip")
def zipped(key: str, name: str) -> Response:
    kept = records()
    record = kept[key]
    paths = [_as_made(kept.home(record), *file) for file in record.files.items()]
    place = kept.place(key, record)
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
def remove(key: str) -> Response:
    record = records()[key]
    records().remove(key)
    return see_other(".choose" if record.kind == "printout" else "gifts.letter")
