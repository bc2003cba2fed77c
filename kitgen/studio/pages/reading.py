"""From a spreadsheet to a kit: how it was read, and the choices for making it."""

from pathlib import Path

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.model.fitting.league_type import infer_rules
from kitgen.stats.players.basis import BASES
from kitgen.stats.tables.columns import IGNORE
from kitgen.store.bundled import data_table
from kitgen.store.rules_file import bundled_rules, load_rules
from kitgen.studio.pages.starting import make_kit
from kitgen.studio.saved.forms import Field, SavedForm, changed
from kitgen.studio.saved.pending import PendingBuild, attempt
from kitgen.studio.state import see_other, studio, ticked_teams
from kitgen.studio.words import PAPERS, SETTINGS

pages = Blueprint("reading", __name__, url_prefix="/drafts")
MOST_TICKED = 40  # a larger league starts with no team ticked


@pages.post("")
def hand_in() -> Response:
    if not (request.files.get("players") or request.form.get("table", "").strip()):
        raise InputError("There is nothing to read yet. Choose a file, or paste a table.")
    pending = PendingBuild.new(studio().folders.root)
    pending.form.save()
    return see_other(".reading", key=pending.folder.name)


@pages.get("/<key>")
def reading(key: str) -> str:
    pending, fields = _pending(key), data_table("columns")
    given = pending.handed_in()
    choices, guess = _choices(pending)
    return render_template(
        "reading.html",
        key=key,
        pending=pending,
        given=given,
        read=attempt(given.named(choices.saved()["title"])),
        teams=attempt(given).teams,
        columns={f"column:{each.name}": each.field for each in attempt(given).columns},
        choices=choices,
        guess=guess,
        fields={
            "Who": list(fields["people"]),
            "Statistics": list(fields["players"]),
            "Grades": [name for name in fields["grades"] if name not in fields["players"]],
        },
        ignore=IGNORE,
        bases=BASES,
        rules={name: load_rules(name).rules.title for name in bundled_rules()},
    )


@pages.post("/<key>")
def correct(key: str) -> Response:
    pending = _pending(key)
    read = {f"column:{each.name}": each for each in attempt(pending.handed_in()).columns}
    sent = {name: request.form[name] for name in read if changed(name)}
    pending.correct({read[name].name: field for name, field in sent.items() if field != read[name].field})
    pending.form.save()
    if "afresh" in request.form:
        pending.forget_corrections()
    return see_other(".reading", key=key)


@pages.post("/<key>/choices")
def save_choices(key: str) -> Response:
    _choices(_pending(key))[0].save()
    return see_other(".reading", key=key)


@pages.post("/<key>/remove")
def remove(key: str) -> Response:
    _pending(key).remove()
    return see_other("starting.home")


@pages.post("/<key>/build")
def build(key: str) -> Response:
    pending = _pending(key)
    read, (form, _) = attempt(given := pending.handed_in()), _choices(pending)
    if not read.reading:
        raise InputError(*read.problems)
    chosen = form.take()
    ticked, title = ticked_teams(chosen), chosen["title"].strip()
    games, teams = form.file("games_file"), form.file("teams_file")

    def work(out: Path, progress: Progress) -> building.Built:
        built = building.build(
            given.named(title).files,
            out,
            rules=chosen["rules"] or None,
            games=games,
            teams=teams,
            printed=() if set(ticked) == set(read.teams) else ticked,
            title=title or None,
            paper=chosen["paper"],
            season=given.season,
            columns=given.column_map,
            basis=given.basis,
            encoding=given.encoding,
            full_strength=chosen["plan"] == "full-strength",
            progress=progress,
        )
        pending.mark_built()
        return built

    return make_kit(title, url_for(".reading", key=key), work)


def _pending(key: str) -> PendingBuild:
    return PendingBuild.all(studio().folders.root).get(key) or abort(404)


def _choices(pending: PendingBuild) -> tuple[SavedForm, str]:
    """What the user has not chosen follows the reading. With the form comes our guess at the rules."""
    read, likely, guess = attempt(pending.handed_in()), "", ""
    if read.reading:
        rules_file, reason = infer_rules(read.reading.entries, pending.label)
        likely, guess = rules_file.rules.name, f"{rules_file.rules.title} is our guess, since " + reason + "."
    fields = {
        "title": Field(read.title),
        "rules": Field(likely, bundled_rules()),
        "paper": Field(Kit.paper, PAPERS),
        "plan": Field("season", SETTINGS["plans"]),
        "teams": Field([*read.teams] if len(read.teams) <= MOST_TICKED else [], read.teams),
    }
    return SavedForm(pending.folder / "choices", fields, ["games_file", "teams_file"]), guess
