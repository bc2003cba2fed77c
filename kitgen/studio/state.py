"""How a page gets at the studio, its kit and its form, and starts long work."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import current_app, g, redirect, request, url_for
from werkzeug import Response

from kitgen.api.editing import current_kit, version
from kitgen.api.printing import LookOptions
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.studio.jobs import Job, Jobs
from kitgen.studio.saved.artwork import artwork, templates
from kitgen.studio.saved.contents import file_digest, print_digest
from kitgen.studio.saved.files import digest, own_path
from kitgen.studio.saved.forms import Field, SavedForm
from kitgen.studio.saved.kit_folders import KitFolders
from kitgen.studio.saved.records import Kind, Making, Record, Records
from kitgen.studio.words import PAPERS, SETTINGS, THEMES


@dataclass
class StudioState:
    folders: KitFolders
    jobs: Jobs = field(default_factory=Jobs)


def studio() -> StudioState:
    held: StudioState = current_app.extensions["studio"]
    return held


def folder() -> Path:
    """Of the kit that the address names."""
    return studio().folders.folder(g.kit_name)


def open_kit() -> Kit:
    """The kit that the address names. Its page can use it too, and a version for its pictures' addresses."""
    own = folder()
    g.version = digest(repr([version(own), *map(file_digest, artwork(own))]).encode())
    kit = g.kit = current_kit(own)
    return kit


def records() -> Records:
    return Records(folder())


def printed_form(name: str, fields: Mapping[str, Field], one_file: Sequence[str] = ()) -> SavedForm:
    """One of a kit's forms that end on paper."""
    looks = {"theme": Field("color", THEMES), "paper": Field(open_kit().paper, PAPERS)}
    return SavedForm(own_path(folder(), name), {**looks, **fields}, one_file)


def look(values: Mapping[str, str]) -> LookOptions:
    """The chosen theme, paper and card size, and the kit's artwork."""
    return {
        "templates": templates(folder()),
        "theme": values.get("theme") or None,
        "paper": values.get("paper") or None,
        "card": values.get("card") or None,
    }


def told_look(values: Mapping[str, str]) -> dict[str, str]:
    return {"Paper": PAPERS.get(values["paper"], values["paper"]), "Theme": THEMES[values["theme"]]}


def start_job(title: str, back: str, work: Callable[[Progress], str], about: str = "") -> Response:
    job = Job(title, back, kit=g.kit_name or "", about=about)
    job.start(work)
    return see_other("progress.job", key=studio().jobs.add(job))


def start_record(
    kind: Kind,
    style: str,
    holds: dict[str, str],
    making: Making,
    *,
    back: str,
    goal: Callable[[str], str],
    form: str = "",
) -> Response:
    """A job that makes files in a folder of their own. `goal` gives the page for the record's key."""
    kept, record = records(), Record(kind, style, holds, print_digest(folder()), form)
    key = kept.new_key(style)
    address = goal(key)

    def work(progress: Progress) -> str:
        kept.make(key, record, making, progress)
        return address

    return start_job(SETTINGS["jobs"][kind], back, work, about=next(iter(holds.values()), ""))


def see_other(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)


def picture(content: bytes) -> Response:
    """Its address holds the kit's version, so the browser may keep it."""
    return Response(content, mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"})


def choice(name: str, known: Collection[str], usual: str = "") -> str:
    """A field that must be one of those offered. The API would take a path for some of them."""
    value = request.values.get(name) or usual
    if value != usual and value not in known:
        raise InputError(f'There is no {name} "{value}". {suggest(value, known)}')
    return value


def chosen_team(kit: Kit, name: str = "team", besides: Team | None = None) -> Team:
    """The team in a field, or else the first that is printed."""
    if (wanted := request.values.get(name)) and (team := kit.team(wanted)) != besides:
        return team
    return next(team for team in (*kit.printed_teams, *kit.teams) if team != besides)


def ticked_teams(values: Mapping[str, list[str]]) -> list[str]:
    if not values["teams"]:
        raise InputError("No team is ticked. Tick at least one.")
    return values["teams"]
