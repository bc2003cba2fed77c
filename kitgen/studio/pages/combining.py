"""Make one kit of teams from several."""

from pathlib import Path

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from kitgen.api.building import Built
from kitgen.api.rosters.combining import combine
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.studio.pages.starting import make_kit
from kitgen.studio.saved.artwork import copy_artwork
from kitgen.studio.saved.files import own_path
from kitgen.studio.saved.forms import Field, SavedForm
from kitgen.studio.saved.kit_folders import KitSummary, summary
from kitgen.studio.state import see_other, studio, ticked_teams

pages = Blueprint("combining", __name__, url_prefix="/combine")


def _kits() -> dict[str, KitSummary]:
    kits = {name: summary(folder) for name, folder in studio().folders.kits().items()}
    return dict(sorted(kits.items(), key=lambda pair: pair[1].title.casefold()))


def _form() -> SavedForm:
    kits = _kits()
    fields = {
        "title": Field("Greatest teams"),
        "teams": Field([], {f"{name}/{team}" for name, kit in kits.items() for team in kit.teams}),
        "rules": Field(known=kits),
    }
    return SavedForm(own_path(studio().folders.root, "combine"), fields)


@pages.get("")
def choose() -> str:
    return render_template("combine.html", kits=_kits(), chosen=_form().saved())


@pages.post("/choices")
def save_choices() -> Response:
    _form().save()
    return see_other(".choose")


@pages.post("")
def make() -> Response:
    chosen = _form().take()
    named = (each.partition("/") for each in ticked_teams(chosen))
    teams = [(studio().folders.folder(kit), team) for kit, _, team in named]
    teams.sort(key=lambda pair: pair[0].name != chosen["rules"])  # the first kit's rules hold
    if chosen["rules"] not in ("", teams[0][0].name):
        raise InputError(
            "No team is ticked in the kit whose rules you chose. Tick one, or choose other rules."
        )
    title = chosen["title"].strip()

    def work(out: Path, progress: Progress) -> Built:
        built = combine(teams, out, title=title or None, progress=progress)
        for (source, name), team in zip(teams, built.kit.teams, strict=True):
            copy_artwork(source, name, out, built.kit, team)
        return built

    return make_kit(title, url_for(".choose"), work)
