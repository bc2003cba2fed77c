"""A team's name, colors and players: rename, sit, add and trade."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import cast

from flask import Blueprint, g, make_response, render_template, request
from werkzeug import Response

from kitgen.api.rosters import changes
from kitgen.api.rosters.saving import RosterChange, changes_made, undo_change
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Rotation, Team
from kitgen.render.look import make_look
from kitgen.store.lock import locked
from kitgen.studio.saved.artwork import artwork, copy_picture, logo_path, photo_path, take_picture
from kitgen.studio.saved.contents import kit_digest
from kitgen.studio.saved.files import own_path
from kitgen.studio.saved.forms import Field, SavedForm, as_shown, changed, number_in
from kitgen.studio.state import chosen_team, folder, open_kit, see_other
from kitgen.studio.words import in_page_words

pages = Blueprint("roster", __name__)
_MOVES = {"sit": changes.sit, "bring-back": changes.bring_back, "remove": changes.remove_player}


def _last_change() -> SavedForm:
    """What it did, and the digest of the kit that it left."""
    return SavedForm(own_path(folder(), "roster"), {"told": Field([]), "kit": Field()})


def _new_player() -> SavedForm:
    """What is typed under "Add a player", until that player is added."""
    return SavedForm(own_path(folder(), "new-player"), dict.fromkeys(("name", "number", "position"), Field()))


@pages.get("/roster")
def show() -> str:
    kit, own, last = open_kit(), folder(), _last_change().saved()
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
        new=_new_player().saved(),
        refused=g.get("refused", {}),
        logo=logo_path(own, team),
        photos=[photo_path(own, kit, team, player.name) for player in team.everyone],
        fonts=artwork(own, "fonts"),
        told=last["told"] if last["kit"] == kit_digest(own) else [],
        made=_changes_made(own, g.version),
    )


@lru_cache(maxsize=4)
def _changes_made(own: Path, _version: str) -> list[str]:
    """Kept, since finding them reads the whole kit."""
    return changes_made(own)


def _rows(kit: Kit, team: Team) -> dict[str, str]:
    rows: dict[str, str] = {}
    for at, player in enumerate(team.everyone):
        rows |= {f"name:{at}": player.name, f"number:{at}": player.number}
        if player in team.players:
            rows[f"minutes:{at}"] = f"{team.plan.stretches_of(player.name) * kit.rules.minutes / STRETCHES:g}"
    return rows


def _done(made: Iterable[RosterChange]) -> Response:
    with locked(folder()):
        if told := [in_page_words(sentence) for change in made for sentence in change.sentences]:
            _last_change().set({"told": list(dict.fromkeys(told)), "kit": [kit_digest(folder())]})
    return _this_page(changed=1)


def _this_page(**values: int) -> Response:
    return see_other("roster.show", team=request.args["team"], other=request.args.get("other"), **values)


@contextmanager
def _saving(field: str) -> Iterator[None]:
    """A field that is refused does not stop the others from being saved."""
    try:
        yield
    except InputError as error:
        g.setdefault("refused", {})[field] = tuple(error.problems)


def _edited(made: Iterable[RosterChange]) -> Response:
    done = _done(made)
    return make_response(show(), 400) if "refused" in g else done


@pages.post("/roster/team")
def edit_team() -> Response:
    return _edited(_team_changes(open_kit().team(request.args["team"])))


def _team_changes(team: Team) -> Iterator[RosterChange]:
    own, form = folder(), request.form
    with _saving("logo"):
        take_picture(logo_path(own, team), "logo")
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
def edit_players() -> Response:
    """A row stands for the player whose name it showed, wherever he has since moved in the list."""
    rows = {key.removeprefix("name:"): name for key, name in as_shown().items() if key.startswith("name:")}
    return _edited(change for at, name in rows.items() for change in _player_changes(at, name))


def _player_changes(at: str, player: str) -> Iterator[RosterChange]:
    own, form, kit = folder(), request.form, open_kit()
    team = kit.team(request.args["team"])
    photo = photo_path(own, kit, team, player)
    with _saving(field := f"photo:{at}"):
        take_picture(photo, field)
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
            copy_picture(photo, photo_path(own, open_kit(), team, form[field]))


@pages.post("/roster/add/choices")
def save_new_player() -> Response:
    _new_player().save()
    return _this_page()


@pages.post("/roster/add")
def add() -> Response:
    form = _new_player()
    new = form.take()
    added = changes.add_player(
        folder(), request.args["team"], new["name"], position=new["position"], number=new["number"]
    )
    form.set({name: [] for name in new})
    return _done([added])


@pages.post("/roster/trade")
def trade() -> Response:
    who = (folder(), request.args["team"], request.form["player"], request.args["other"])
    received = request.form.get("received")
    return _done([changes.trade(*who, received) if received else changes.move(*who)])


@pages.post("/roster/undo")
def undo() -> Response:
    with locked(folder()):
        if changes_made(folder())[-1:] != [request.form["last"]]:
            raise InputError("The last change is no longer the one that this page shows. Reload the page.")
        return _done([undo_change(folder())])
