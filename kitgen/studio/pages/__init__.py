"""The studio's pages, and what they share: the running studio, and the way to start long work in it.

Outside any kit, `starting` takes statistics and shows how they were read, and `kits` makes, combines and
deletes kits. Within a kit come `cards` (with the check), `pairings` (both games), `roster`, `printing` (with
all downloads) and `gifts`.
"""

import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from flask import current_app, g, redirect, request, url_for
from werkzeug import Response

from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.render.canvas.pictures import page_pictures, png
from kitgen.studio.folders import KitFolder, KitFolders, Making, Record
from kitgen.studio.jobs import Job
from kitgen.studio.words import SETTINGS

PAGE_PIXELS = 1000
SCREEN_DOTS = 96  # an inch


@dataclass
class Studio:
    """What the studio holds while it runs."""

    folders: KitFolders
    spare_key: str = ""  # it opens the studio once
    jobs: dict[str, Job] = field(default_factory=dict)  # by their keys, newest first
    worker: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))
    reports: dict[str, list[str]] = field(default_factory=dict)  # of roster changes, by the kit's version

    def busy_jobs(self) -> list[Job]:
        """List the jobs that are not finished."""
        return [job for job in self.jobs.values() if job.busy]


def studio() -> Studio:
    """Return the studio that is answering this request."""
    held: Studio = current_app.extensions["studio"]
    return held


def chosen_team(
    kit: Kit, name: str = "team", besides: Team | None = None, among: Sequence[Team] = ()
) -> Team:
    """Return the team in a field of the address, or else the first `among` these or that is printed."""
    if (wanted := request.args.get(name)) and (team := kit.team(wanted)) != besides:
        return team
    return next(team for team in (*among, *kit.printed_teams, *kit.teams) if team != besides)


def start_job(title: str, back: str, work: Callable[[Progress], str], about: str = "") -> Response:
    """Give long work its turn, and show its progress. `work` returns the address to go on to."""
    own, key = studio(), secrets.token_hex(8)
    job = Job(title, back, kit=g.folder.path.name if g.folder else "", about=about)
    own.jobs = {key: job} | own.jobs
    own.worker.submit(job.run, work)
    return see_other("kits.job", key=key)


def start_record(folder: KitFolder, record: Record, making: Making, *, back: str, goal: str) -> Response:
    """Start a job that makes a record's files. `back` and `goal` are the endpoints that it can end on."""
    key = f"{record.style}-{secrets.token_hex(4)}"  # never used again, so an old link leads to no other files
    address, stamped = url_for(goal, made=key), replace(record, kit=folder.version)

    def work(progress: Progress) -> str:
        folder.make(key, stamped, making, progress)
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
