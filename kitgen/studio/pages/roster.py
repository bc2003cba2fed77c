"""A team's name, colors, pictures and players: rename, sit, add and trade."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from flask import Blueprint, abort, g, make_response, render_template, request, send_file
from werkzeug import Response

from kitgen.api import roster_changes as changes
from kitgen.api.artwork import TEMPLATES, artwork, logo_path, own_path, photo_paths
from kitgen.api.editing import current_kit, version
from kitgen.api.roster_changes import RosterChange, changes_made, undo_change
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Rotation, Team
from kitgen.render.canvas.paper import INCH, Size
from kitgen.render.canvas.pictures import picture_jpeg
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.atomic import locked, write_atomically, writing_to
from kitgen.studio.folders import KitFolder, digest
from kitgen.studio.forms import SHOW_OR_SAVE, Field, SavedForm, as_file, as_shown, changed, number_in, uploads
from kitgen.studio.pages import chosen_team, see_other, studio
from kitgen.studio.words import in_page_words

pages = Blueprint("roster", __name__)
LARGEST_PICTURE = Size(5 * INCH, 5 * INCH)
_MOVES = {"sit": changes.sit, "bring-back": changes.bring_back, "remove": changes.remove_player}


def _unfinished(folder: KitFolder) -> SavedForm:
    """What is typed under "Add a player" and chosen under "Trade", until it is done."""
    fields = dict.fromkeys(("name", "number", "position", "player"), Field())
    return SavedForm(own_path(folder.path, "new-player"), fields | {"received": Field("the first")})


@pages.route("/roster", methods=SHOW_OR_SAVE)
def show(folder: KitFolder) -> str:
    kit, own = folder.kit, folder.path
    team = chosen_team(kit)
    color = make_look(kit).colors(team).band.lower()
    return render_template(
        "roster.html",
        team=team,
        other=chosen_team(kit, "other", besides=team),
        about={
            "title": team.title,
            "color": color,
            "second_color": team.second_color.lower() or "#ffffff",
            "rotation": team.rotation,
        },
        rows=_rows(kit, team),
        new=_unfinished(folder).save().saved(),
        refused=g.get("refused", {}),
        logo=logo_path(own, team),
        photos=photo_paths(own, kit),
        fonts=artwork(own, "fonts"),
        sentences=studio().reports.get(version(own), []),
        made=changes_made(own),
    )


def _rows(kit: Kit, team: Team) -> dict[str, str]:
    rows: dict[str, str] = {}
    for at, player in enumerate(team.everyone):
        rows |= {f"name:{at}": player.name, f"number:{at}": player.number}
        if player in team.players:
            rows[f"minutes:{at}"] = f"{team.plan.stretches_of(player.name) * kit.rules.minutes / STRETCHES:g}"
    return rows


def _done(folder: KitFolder, made: Iterable[RosterChange]) -> Response:
    """Make the changes, and show what they did and which fields were refused."""
    with locked(folder.path):
        if sentences := [in_page_words(sentence) for change in made for sentence in change.sentences]:
            studio().reports[version(folder.path)] = list(dict.fromkeys(sentences))
    return make_response(show(folder), 400) if "refused" in g else _this_page(changed=1)


def _this_page(**values: int) -> Response:
    return see_other("roster.show", team=request.args["team"], other=request.args.get("other"), **values)


@contextmanager
def _saving(field: str) -> Iterator[None]:
    """A field that is refused does not stop the others from being saved."""
    try:
        yield
    except InputError as error:
        g.setdefault("refused", {})[field] = tuple(error.problems)


@pages.post("/roster/team")
def edit_team(folder: KitFolder) -> Response:
    return _done(folder, _team_changes(folder.path))


def _team_changes(own: Path) -> Iterator[RosterChange]:
    team, form = current_kit(own).team(request.args["team"]), request.form
    with _saving("logo"):
        _take_picture(logo_path(own, team), "logo")
    if changed("title"):
        with _saving("title"):
            yield changes.set_team(own, team.name, name=form["title"])
    if changed("color") or changed("second_color"):
        first = form["color"] if changed("color") or not team.color else team.color
        second = form["second_color"] if changed("second_color") else team.second_color
        with _saving("color"):
            yield changes.set_team(own, team.name, colors=list(filter(None, (first, second))))
    if changed("rotation"):
        with _saving("rotation"):
            yield changes.plan_team(own, team.name, cast(Rotation, form["rotation"]))


@pages.post("/roster/players")
def edit_players(folder: KitFolder) -> Response:
    """A row stands for the player whose name it showed, wherever he has since moved in the list."""
    rows = {key.removeprefix("name:"): name for key, name in as_shown().items() if key.startswith("name:")}
    made = (change for at, name in rows.items() for change in _player_changes(folder.path, at, name))
    return _done(folder, made)


def _player_changes(own: Path, at: str, player: str) -> Iterator[RosterChange]:
    form, kit = request.form, current_kit(own)
    team = kit.team(request.args["team"])
    with _saving(field := f"photo:{at}"):
        if request.files.get(field) or f"remove:{field}" in form:
            _take_picture(photo_paths(own, kit)[team.name, team.player(player).name], field)
    if changed(field := f"minutes:{at}"):
        with _saving(field):
            minutes = number_in(field, float, "“Minutes”") if form[field].strip() else None
            yield changes.set_player(own, team.name, player, minutes="usual" if minutes is None else minutes)
    if changed(field := f"number:{at}"):
        with _saving(field):
            yield changes.set_player(own, team.name, player, number=form[field])
    if move := _MOVES.get(form.get(field := f"move:{at}", "")):
        with _saving(field):
            yield move(own, team.name, player)
    if changed(field := f"name:{at}"):
        with _saving(field):
            yield changes.set_player(own, team.name, player, name=form[field])


def _take_picture(path: Path, field: str) -> None:
    """Save or remove it, as the request says. Only the picture is kept, and nothing that its camera noted."""
    for upload in uploads(field):
        with as_file(upload) as file:
            write_atomically(path, picture_jpeg(file, LARGEST_PICTURE))
    if f"remove:{field}" in request.form:
        with writing_to(path):
            path.unlink(missing_ok=True)


@pages.post("/roster/add")
def add(folder: KitFolder) -> Response:
    form = _unfinished(folder)
    new = form.take()
    added = changes.add_player(
        folder.path, request.args["team"], new["name"], position=new["position"], number=new["number"]
    )
    form.set({"name": [], "number": [], "position": []})
    return _done(folder, [added])


@pages.post("/roster/trade")
def trade(folder: KitFolder) -> Response:
    who = (folder.path, request.args["team"], request.form["player"], request.args["other"])
    received = request.form.get("received")
    traded = changes.trade(*who, received) if received else changes.move(*who)
    _unfinished(folder).set({"player": [], "received": []})
    return _done(folder, [traded])


@pages.post("/roster/undo")
def undo(folder: KitFolder) -> Response:
    with locked(folder.path):
        if changes_made(folder.path)[-1:] != [request.form["last"]]:
            raise InputError("The last change is no longer the one that this page shows. Reload the page.")
        return _done(folder, [undo_change(folder.path)])


@pages.get("/artwork/<any(photos, logos):kind>/<name>")
def show_picture(folder: KitFolder, kind: str, name: str) -> Response:
    return send_file({path.name: path for path in artwork(folder.path, kind)}.get(name) or abort(404))


@pages.post("/artwork/fonts")
def set_fonts(folder: KitFolder) -> Response:
    """A font is tried first, since one that cannot be used would stop every page from printing."""
    for upload in uploads("font"):
        name = f"fonts/{digest(upload.content)}.ttf"
        with as_file(upload, name) as file:
            make_look(None, LookOptions(templates=file.parent.parent))
        write_atomically(own_path(folder.path, f"{TEMPLATES}/{name}"), upload.content)
    if "remove" in request.form:
        for path in artwork(folder.path, "fonts"):
            with writing_to(path):
                path.unlink()
    return _this_page()
