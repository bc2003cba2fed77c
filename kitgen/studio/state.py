"""What the studio holds in memory, and how a page gets at it and at its form."""

import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Generic, TypeVar

from flask import abort, current_app, g, redirect, request, url_for
from werkzeug import Response

from kitgen.api.editing import current_kit, version
from kitgen.check.report import Report
from kitgen.game.errors import InputError, suggest
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.stats.files.sheets import Upload
from kitgen.studio.gift_form import GiftForm
from kitgen.studio.jobs import Job
from kitgen.studio.kit_folders import KitFolders
from kitgen.studio.uploads import PendingBuild

T = TypeVar("T")
MOST_KEPT = 12  # of each kind of thing in memory


class Recent(Generic[T]):
    """The latest few things, each under a key that cannot be guessed."""

    def __init__(self) -> None:
        self._kept: dict[str, T] = {}

    def add(self, thing: T, key: str = "") -> str:
        self._kept[key := key or secrets.token_hex(8)] = thing
        for old in list(self._kept)[:-MOST_KEPT]:
            self._kept.pop(old, None)
        return key

    def get(self, key: str) -> T | None:
        return self._kept.get(key)

    def __getitem__(self, key: str) -> T:
        return self._kept[key] if key in self._kept else abort(404)


@dataclass(frozen=True)
class Made:
    """What a build or a printing has to tell."""

    notes: list[str]
    files: list[str] = field(default_factory=list)  # within the kit's folder


@dataclass
class StudioState:
    folders: KitFolders
    pending: Recent[PendingBuild] = field(default_factory=Recent)
    jobs: Recent[Job] = field(default_factory=Recent)
    made: Recent[Made] = field(default_factory=Recent)
    gifts: Recent[GiftForm] = field(default_factory=Recent)
    reports: Recent[Report] = field(default_factory=Recent)  # by the version of kit.json that was checked


def studio() -> StudioState:
    held: StudioState = current_app.extensions["studio"]
    return held


def folder() -> Path:
    """Of the kit that the address names."""
    return studio().folders.folder(g.kit_name)


def open_kit() -> Kit:
    """The kit that the address names. Its page can use it too."""
    g.version = version(folder())
    kit = g.kit = current_kit(folder())
    return kit


def start_job(title: str, back: str, work: Callable[[Progress], str]) -> Response:
    job = Job(title, back)
    job.start(work)
    return redirect(url_for("starting.job", key=studio().jobs.add(job)), 303)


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


def ticked_teams() -> list[str]:
    if not (teams := request.form.getlist("teams")):
        raise InputError("No team is ticked. Tick at least one to print.")
    return teams


def uploads(name: str) -> list[Upload]:
    """An upload's name is only a label, for messages and for a team that the file does not name."""
    return [
        Upload(PureWindowsPath(file.filename).name, file.read())
        for file in request.files.getlist(name)
        if file.filename
    ]
