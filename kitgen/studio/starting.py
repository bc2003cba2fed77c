"""From a spreadsheet to a kit: the first page, how the file was read, and the wait."""

import contextlib
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.api.editing import version
from kitgen.api.reading import blank_sheet
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.model.fitting.league_type import infer_rules
from kitgen.stats.files.sheets import Upload
from kitgen.stats.players.basis import BASES
from kitgen.stats.tables.columns import IGNORE
from kitgen.store.bundled import data_table
from kitgen.store.kit_file import KIT_FILE
from kitgen.store.rules_file import bundled_rules, load_rules
from kitgen.studio.state import Made, choice, start_job, studio, ticked_teams, uploads
from kitgen.studio.uploads import PendingBuild

pages = Blueprint("starting", __name__)
DEMO = building.DEMO_FOLDER.name
PASTED = "My Team"  # the name of a pasted table, and so of its team if it names none


@pages.get("/")
def home() -> str:
    changed = {
        name: datetime.fromtimestamp((folder / KIT_FILE).stat().st_mtime)
        for name, folder in studio().folders.kits().items()
    }
    return render_template("home.html", kits=changed, root=studio().folders.root)


@pages.get("/blank/<any(players, grades):kind>.csv")
def blank(kind: str) -> Response:
    return Response(blank_sheet(grades=kind == "grades"), mimetype="text/csv")


@pages.post("/demo")
def demo() -> Response:
    if DEMO in studio().folders.kits():
        return redirect(url_for("cards.team", kit_name=DEMO), 303)
    return _make(DEMO, url_for(".home"), lambda out, progress: building.demo(out, progress=progress))


@pages.post("/drafts")
def hand_in() -> Response:
    pasted = request.form.get("table", "")
    files = uploads("players") or ([Upload(PASTED, pasted.encode())] if pasted.strip() else [])
    if not files:
        raise InputError("There is nothing to read yet. Choose a file, or paste a table.")
    pending = PendingBuild(files)
    pending.read()
    return redirect(url_for(".reading", key=studio().pending.add(pending)), 303)


@pages.get("/drafts/<key>")
def reading(key: str) -> str:
    pending, fields = studio().pending[key], data_table("columns")
    entries = pending.reading.entries if pending.reading else ()
    names = " ".join(file.name for file in pending.files)
    return render_template(
        "reading.html",
        key=key,
        pending=pending,
        title=pending.title,
        teams={entry.team: entry.team for entry in entries},
        fields={
            "Who": list(fields["people"]),
            "Statistics": list(fields["players"]),
            "Grades": [name for name in fields["grades"] if name not in fields["players"]],
        },
        ignore=IGNORE,
        bases=BASES,
        rules={name: load_rules(name).rules.title for name in bundled_rules()},
        likely=infer_rules(entries, names) if entries else None,
    )


@pages.post("/drafts/<key>")
def correct(key: str) -> Response:
    pending = studio().pending[key]
    pending.correct(request.form)
    pending.basis, pending.season = (
        choice("basis", BASES) or None,
        request.form.get("season", "").strip() or None,
    )
    if "afresh" in request.form:
        pending.corrections, pending.basis, pending.season = {}, None, None
    pending.read()
    return redirect(url_for(".reading", key=key), 303)


@pages.post("/drafts/<key>/build")
def build(key: str) -> Response:
    pending, title = studio().pending[key], request.form.get("title", "").strip()
    if not pending.reading:
        raise InputError(*pending.problems)
    ticked, everyone = ticked_teams(), {entry.team for entry in pending.reading.entries}
    rules, paper = choice("rules", bundled_rules()), choice("paper", data_table("paper")["paper"])
    games, teams = (next(iter(uploads(name)), None) for name in ("games_file", "teams_file"))
    columns, basis, season = pending.column_map, pending.basis, pending.season

    def work(out: Path, progress: Progress) -> building.Built:
        return building.build(
            pending.files,
            out,
            rules=rules or None,
            games=games,
            teams=teams,
            printed=() if set(ticked) == everyone else ticked,
            title=title or None,
            paper=paper or None,
            season=season,
            columns=columns,
            basis=basis,
            progress=progress,
        )

    return _make(title, url_for(".reading", key=key), work)


def _make(title: str, back: str, make: Callable[[Path, Progress], building.Built]) -> Response:
    held = studio()
    out = held.folders.new_folder(title)
    goal = url_for("cards.team", kit_name=out.name)

    def work(progress: Progress) -> str:
        try:
            built = make(out, progress)
        finally:
            with contextlib.suppress(OSError):
                out.rmdir()  # which works only if nothing was built
        held.reports.add(built.report, version(out))
        return f"{goal}?made={held.made.add(Made(built.notes))}"

    return start_job("Making your kit", back, work)


@pages.get("/jobs/<key>")
def job(key: str) -> Response | str:
    found = studio().jobs[key]
    return redirect(found.goal, 303) if found.goal else render_template("job.html", job=found)
