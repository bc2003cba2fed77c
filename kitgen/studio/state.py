"""How a page gets at the studio, its kit and its form, and starts long work."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from flask import current_app, g, redirect, request, url_for
from werkzeug import Response

from kitgen.api.artwork import artwork, own_path
from kitgen.api.editing import current_kit
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.render.canvas.pictures import page_pictures, png
from kitgen.render.order import DEFAULT_THEME, LookOptions
from kitgen.studio.folders import KitFolders
from kitgen.studio.forms import Field, SavedForm
from kitgen.studio.jobs import Job
from kitgen.studio.records import Making, Record, Records, print_digests
from kitgen.studio.words import PAPERS, SETTINGS, THEMES

PAGE_PIXELS = 1000
SCREEN_DOTS = 96  # an inch
SHOW_OR_SAVE = ("GET", "POST")  # the methods of a page whose form is saved as the user types


@dataclass
class Studio:
    """What the studio holds while it runs."""

    folders: KitFolders
    key: str
    spare_key: str = ""  # it opens the studio once
    jobs: dict[str, Job] = field(default_factory=dict)  # by their keys, newest first
    worker: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    reports: dict[str, list[str]] = field(default_factory=dict)  # of roster changes, by the kit's version

    def start(self, job: Job, work: Callable[[Progress], str]) -> str:
        """Give a job its turn, and return its key."""
        self.jobs = {(key := secrets.token_hex(8)): job} | self.jobs
        self.worker.submit(job.run, work)
        return key

    def busy_jobs(self) -> list[Job]:
        """List the jobs that are not finished."""
        return [job for job in self.jobs.values() if job.busy]


def studio() -> Studio:
    """Return the studio that is answering this request."""
    held: Studio = current_app.extensions["studio"]
    return held


def folder() -> Path:
    """Return the folder of the kit that the address names."""
    return studio().folders.folder(g.kit_name)


def open_kit() -> Kit:
    """Return the kit that the address names. Its page gets it too, with a version of it and its artwork."""
    own = folder()
    kit = g.kit = current_kit(own)
    g.version = print_digests(own, artwork(own))[0]
    return kit


def records() -> Records:
    """Return what was made from the kit that the address names."""
    return Records(own := folder(), studio().folders.private(own))


def printed_form(place: Path, name: str, fields: Mapping[str, Field], *files: str) -> SavedForm:
    """Return a form that ends on paper, and so has a theme and a paper beside its own fields."""
    looks = {"theme": Field(DEFAULT_THEME, THEMES), "paper": Field(g.kit.paper, PAPERS)}
    return SavedForm(own_path(place, name), {**looks, **fields}, files)


def look(values: Mapping[str, str]) -> LookOptions:
    """Return the chosen theme, paper and card size, with the kit's artwork."""
    chosen = {name: values.get(name) or None for name in ("theme", "paper", "card")}
    return LookOptions(**chosen).beside(folder())


def look_in_words(values: Mapping[str, str]) -> dict[str, str]:
    """Return the chosen paper and theme, as a record lists them."""
    return {"Paper": PAPERS.get(values["paper"], values["paper"]), "Theme": THEMES[values["theme"]]}


def chosen_team(
    kit: Kit, name: str = "team", besides: Team | None = None, among: Sequence[Team] = ()
) -> Team:
    """Return the team in a field of the address, or else the first `among` these or that is printed."""
    if (wanted := request.args.get(name)) and (team := kit.team(wanted)) != besides:
        return team
    return next(team for team in (*among, *kit.printed_teams, *kit.teams) if team != besides)


def ticked_teams(values: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Return the teams that are ticked in a form, which must have one."""
    if not values["teams"]:
        raise InputError("No team is ticked. Tick at least one.")
    return values["teams"]


def start_job(title: str, back: str, work: Callable[[Progress], str], about: str = "") -> Response:
    """Start long work, and show its progress. `work` returns the address to go on to."""
    job = Job(title, back, kit=g.kit_name or "", about=about)
    return see_other("kits.job", key=studio().start(job, work))


def start_record(record: Record, making: Making, *, back: str, goal: str) -> Response:
    """Start a job that makes a record's files. `back` and `goal` are the endpoints that it can end on."""
    key = f"{record.style}-{secrets.token_hex(4)}"  # never used again, so an old link leads to no other files
    kept, address = records(), url_for(goal, made=key)
    stamped = replace(record, kit=g.version)

    def work(progress: Progress) -> str:
        kept.make(key, stamped, making, progress)
        return address

    about = next(iter(record.holds.values()), "")
    return start_job(SETTINGS["jobs"][record.kind], url_for(back), work, about)


def see_other(endpoint: str, **values: Any) -> Response:
    """Send the browser on to a page."""
    return redirect(url_for(endpoint, **values), 303)


def first_pages(pdf: bytes, count: int) -> list[bytes]:
    """Return a PDF's first pages as PNG pictures."""
    return [png(page, SCREEN_DOTS) for page in islice(page_pictures(pdf, PAGE_PIXELS), count)]


def picture(content: bytes) -> Response:
    """Answer with a PNG. Its address holds the kit's version, so the browser may keep it."""
    return Response(content, mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"})
