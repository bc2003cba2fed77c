"""The first page, and the way from statistics to a kit: how they were read, and the choices for making it."""

import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from kitgen.api import building
from kitgen.api.artwork import own_path
from kitgen.api.reading import Attempt, blank_sheet, try_reading
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.model.fitting.league_type import infer_rules
from kitgen.stats import inputs
from kitgen.stats.downloads import season_file
from kitgen.stats.inputs import IGNORE, ReadOptions, Source, Upload, named_season, offered_seasons
from kitgen.stats.log import Log
from kitgen.stats.tables.seasons import season_of_dates
from kitgen.store.atomic import writing_to
from kitgen.store.bundled import data_table
from kitgen.store.rules_file import bundled_rules, load_rules
from kitgen.studio.forms import SHOW_OR_SAVE, Field, SavedForm, changed, ticked_teams
from kitgen.studio.pages import see_other, start_job, studio
from kitgen.studio.pages.kits import make_kit
from kitgen.studio.words import PAPERS, SETTINGS

pages = Blueprint("starting", __name__)
PASTED = "Your table"  # as messages call it
UNNAMED = "My Team"  # its team, until it is given a name
MOST_BUILT = 5  # drafts that are kept after they became kits, so that Back still finds them
MOST_TICKED = 40  # a larger league starts with no team ticked
_READING_FIELDS = {
    "table": Field(prose=True),
    "named": Field(),  # a season, such as "wnba:2024"
    "basis": Field(known=inputs.BASES),
    "season": Field(),
    "stage": Field(ReadOptions.stage, inputs.STAGES),
    "encoding": Field(known=SETTINGS["encodings"]),
}


@dataclass(frozen=True)
class Draft:
    """Statistics that have been handed in, and the corrections to how they are read."""

    folder: Path

    @property
    def form(self) -> SavedForm:
        return SavedForm(self.folder / "reading", _READING_FIELDS, many_files=["players"])

    @property
    def columns(self) -> SavedForm:
        """The corrections to its columns, such as "Tally=points", the latest last."""
        return SavedForm(self.folder / "columns", {"corrections": Field([])})

    @property
    def label(self) -> str:
        named = named_season(self.form.saved()["named"])
        files = self.form.file_names().get("players", {}).values()
        return ", ".join([named.title, *files] if named else files) or "A pasted table"

    @property
    def built(self) -> bool:
        return (self.folder / "built").exists()

    def mark_built(self) -> None:
        with suppress(OSError):  # it may have been discarded while the kit was being made
            (self.folder / "built").touch()

    def discard(self) -> None:
        with writing_to(self.folder):
            shutil.rmtree(self.folder)

    def sources(self, team: str = "") -> tuple[Source, ...]:
        """Return all that was handed in. If it is one team without a name, that takes the name `team`."""
        values, files = self.form.saved(), self.form.files("players")
        if values["table"].strip():
            files.append(Upload(PASTED, values["table"].encode(), UNNAMED))
        if team.strip() and names_no_team(self.attempt()):
            files = [replace(file, team=team.strip()) for file in files]
        return (values["named"], *files) if named_season(values["named"]) else tuple(files)

    def options(self) -> ReadOptions:
        """Return how to read it. Of two columns that were given one field, the later has it."""
        values, columns = self.form.saved(), dict[str, str]()
        for correction in reversed(self.columns.saved()["corrections"]):
            theirs, _, ours = correction.rpartition("=")
            columns.setdefault(theirs, IGNORE if ours in columns.values() else ours)
        return ReadOptions(
            columns=columns,
            season=values["season"].strip() or None,
            stage=values["stage"],
            basis=values["basis"] or None,
            encoding=values["encoding"] or None,
        )

    def attempt(self, team: str = "") -> Attempt:
        """Return what comes of reading it."""
        return _attempt(self.sources(team), self.options())


_attempt = lru_cache(maxsize=4)(try_reading)


def _drafts() -> dict[str, Draft]:
    """By their keys, the latest first."""
    found = own_path(studio().folders.root, "uploads").glob("*")
    folders = [path for path in found if path.is_dir() and not path.is_symlink()]
    folders.sort(key=lambda path: path.stat().st_mtime, reverse=True)
    return {path.name: Draft(path) for path in folders}


def _draft(key: str) -> Draft:
    return _drafts().get(key) or abort(404)


def _new_draft() -> Draft:
    for old in [each for each in _drafts().values() if each.built][MOST_BUILT:]:
        old.discard()
    return Draft(own_path(studio().folders.root, "uploads") / secrets.token_hex(8))


def teams_of(read: Attempt) -> dict[str, str]:
    """Return what to call each team that was read, by its name. Free agents are no team."""
    if not read.reading:
        return {}
    full = {
        each.name: f"{each.full_name} ({each.name})"
        for each in read.reading.teams
        if each.full_name not in ("", each.name)
    }
    names = sorted({entry.team for entry in read.reading.entries if entry.team})
    return {name: full.get(name, name) for name in names}


def names_no_team(read: Attempt) -> bool:
    """Whether it is a lone team that its table does not name."""
    return len(teams_of(read)) == 1 and not any(
        each.field == "team" and each.samples for each in read.columns
    )


def _first_form() -> SavedForm:
    fields = {"table": Field(prose=True), "league": Field("nba", offered_seasons()), "year": Field()}
    return SavedForm(own_path(studio().folders.root, "start"), fields)


@pages.route("/", methods=SHOW_OR_SAVE)
def first() -> str:
    return render_template(
        "home.html",
        chosen=_first_form().save().saved(),
        seasons=offered_seasons(),
        unfinished={key: each for key, each in _drafts().items() if not each.built},
    )


@pages.get("/blank/<any(players, grades):kind>.csv")
def blank(kind: str) -> Response:
    return Response(blank_sheet(grades=kind == "grades"), mimetype="text/csv")


@pages.post("/drafts")
def hand_in() -> Response:
    table = request.form.get("table", "").replace("\r\n", "\n")
    if not (request.files.get("players") or table.strip()):
        raise InputError("There is nothing to read yet. Choose a file, or paste a table.")
    draft = _new_draft()
    draft.form.save().set({"table": [table]})
    if table and table == _first_form().saved()["table"]:
        _first_form().set({"table": []})
    return see_other(".reading", key=draft.folder.name)


@pages.post("/seasons")
def fetch_season() -> Response:
    chosen = _first_form().take()
    season = named_season(f"{chosen['league']}:{chosen['year']}") or abort(404)
    draft = _new_draft()
    goal = url_for(".reading", key=draft.folder.name)

    def work(progress: Progress) -> str:
        for kind in ("players", "results"):
            season_file(season, kind, progress, Log())
        draft.form.set({"named": [str(season)]})
        progress("Reading it", 0, 1)
        draft.attempt()  # which is remembered for the page
        return goal

    return start_job(f"Getting {season.title}", url_for(".first"), work)


@pages.get("/drafts/<key>")
def reading(key: str) -> str:
    draft, fields = _draft(key), data_table("columns")
    (choices, guess), read = _choices(draft), draft.attempt()
    return render_template(
        "reading.html",
        key=key,
        draft=draft,
        read=draft.attempt(choices.saved()["title"]),
        teams=teams_of(read),
        unnamed=names_no_team(read),
        columns={f"column:{each.name}": each.field for each in read.columns},
        choices=choices,
        guess=guess,
        fields={
            "Who": list(fields["people"]),
            "Statistics": list(fields["players"]),
            "Grades": [name for name in fields["grades"] if name not in fields["players"]],
        },
        ignore=IGNORE,
        bases=inputs.BASES,
        stages=inputs.STAGES,
        rules={name: load_rules(name).rules.title for name in bundled_rules()},
    )


@pages.post("/drafts/<key>")
def correct(key: str) -> Response:
    """Save whichever of the page's forms was sent."""
    draft = _draft(key)
    columns = [each for each in draft.attempt().columns if changed(f"column:{each.name}")]
    corrections = [f"{each.name}={request.form[f'column:{each.name}']}" for each in columns]
    draft.columns.set({"corrections": draft.columns.saved()["corrections"] + corrections})
    _choices(draft)[0].save()
    draft.form.save()
    if "afresh" in request.form:
        draft.columns.set({"corrections": []})
        draft.form.set({"basis": [], "season": [], "encoding": []})
    return see_other(".reading", key=key)


@pages.post("/drafts/<key>/discard")
def discard(key: str) -> Response:
    _draft(key).discard()
    return see_other(".first")


@pages.post("/drafts/<key>/build")
def build(key: str) -> Response:
    draft = _draft(key)
    read, (form, _) = draft.attempt(), _choices(draft)
    if not read.reading:
        raise InputError(*read.problems)
    chosen = form.take()
    ticked, title = ticked_teams(chosen), chosen["title"].strip()
    sources, options = draft.sources(title), draft.options()
    games, teams = form.file("games_file"), form.file("teams_file")

    def work(out: Path, progress: Progress) -> building.Built:
        built = building.build(
            sources,
            out,
            rules=chosen["rules"] or None,
            games=games,
            teams=teams,
            printed=() if set(ticked) == set(teams_of(read)) else ticked,
            title=title or None,
            paper=chosen["paper"],
            full_strength=chosen["plan"] == "full-strength",
            progress=progress,
            **vars(options),
        )
        draft.mark_built()
        return built

    return make_kit(title, url_for(".reading", key=key), work)


def _choices(draft: Draft) -> tuple[SavedForm, str]:
    """What the user has not chosen follows the reading. With the form comes our guess at the rules."""
    read, rules, guess = draft.attempt(), "", ""
    teams = teams_of(read)
    title = "".join(team for team in teams if team != UNNAMED)
    if named := named_season(draft.form.saved()["named"]):
        title, rules = named.title, named.league
    elif read.reading:
        rules_file, reason = infer_rules(read.reading.entries, draft.label)
        rules, guess = rules_file.rules.name, f"{rules_file.rules.title} is our guess, since " + reason + "."
        if len(teams) > 1:
            season = read.reading.season or season_of_dates(game.date for game in read.reading.games)
            title = f"My League {season or ''}".strip()
    fields = {
        "title": Field(title, prose=True),
        "rules": Field(rules, bundled_rules()),
        "paper": Field(Kit.paper, PAPERS),
        "plan": Field("full-strength", SETTINGS["plans"]),
        "teams": Field([*teams] if len(teams) <= MOST_TICKED else [], teams),
    }
    return SavedForm(draft.folder / "choices", fields, ["games_file", "teams_file"]), guess
