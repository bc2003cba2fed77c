"""Two teams meet: print or play the basic game, or step through the full one."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from kitgen.api import basic, playing
from kitgen.api.editing import current_kit
from kitgen.game import deck
from kitgen.game.basic import BasicGame
from kitgen.game.errors import InputError
from kitgen.game.meeting import Meeting, Terms
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.model.basic.pages import team_pages
from kitgen.model.meetings import Eras, compare_eras
from kitgen.model.team_strength import opening_pair
from kitgen.render.basic.web import Front, WebPage
from kitgen.render.canvas.paper import Box
from kitgen.render.cards.front import areas, place_of
from kitgen.render.look import make_look
from kitgen.render.order import BASIC_GAME, LookOptions
from kitgen.sim.match import box_score, stretch_name, tell
from kitgen.studio.forms import Field, SavedForm
from kitgen.studio.records import Record
from kitgen.studio.state import (
    SHOW_OR_SAVE,
    chosen_team,
    first_pages,
    folder,
    look,
    look_in_words,
    open_kit,
    picture,
    printed_form,
    see_other,
    start_record,
)
from kitgen.studio.words import SETTINGS, teams_in_words

pages = Blueprint("pairings", __name__)
# The basic game's page carries a strict policy within it. Only a header can forbid frames.
SCREEN_POLICY = {"Content-Security-Policy": "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}


class Drawn(NamedTuple):
    game: BasicGame
    pdf: bytes


@lru_cache(maxsize=4)
def _usual_pair(own: Path, _version: str) -> tuple[Team, Team]:
    return opening_pair(current_kit(own))


@pages.app_template_global()
def two_eras(home: Team, away: Team) -> Eras | None:
    """Return both answers to which team was better, if they come from two seasons."""
    return compare_eras(Meeting((g.kit, g.kit), (home, away)))


def _form() -> SavedForm:
    kit = open_kit()
    names, (home, away) = [team.name for team in kit.teams], _usual_pair(folder(), g.version)
    fields = {
        "home": Field(home.name, names),
        "away": Field(away.name, names),
        "game": Field("whole", SETTINGS["basic_games"]),
        "court": Field("home", SETTINGS["courts"]),
    }
    return printed_form(folder(), "basic", fields)


@pages.app_template_global()
def basic_choices() -> dict[str, Any]:
    """Return what was last chosen for the basic game."""
    return _form().saved()


@pages.app_template_global()
def pairing_in_words(chosen: Mapping[str, str]) -> str:
    """Name a pairing as its pages will have it: children never meet a made-up team."""
    teams = [g.kit.team(chosen[side]) for side in ("home", "away")]
    real = [team for team in teams if not (chosen["game"] == "kids" and g.kit.is_stand_in(team))] or teams
    home, away = real[0], real[-1]
    return f"{home.title} against {'itself' if home == away else away.title}"


def _terms(court: str, game: str = "whole") -> Terms:
    if game == "kids":
        return Terms(kids=True)
    return Terms(neutral=court == "neutral", handicap=court == "handicap", short=game == "short")


def _drawn(chosen: Mapping[str, str]) -> Drawn:
    terms = _terms(chosen["court"], chosen["game"])
    return _draw(folder(), g.version, (chosen["home"], chosen["away"]), terms, look(chosen))


@lru_cache(maxsize=4)
def _draw(own: Path, _version: str, teams: tuple[str, str], terms: Terms, options: LookOptions) -> Drawn:
    """Kept, since a page, its pictures and its game all ask for it."""
    kit = current_kit(own)
    game = basic.basic_game(kit, *teams, **vars(terms))
    return Drawn(game, basic.basic_files(kit, game, **vars(options))[0][BASIC_GAME.file])


@pages.route("/basic", methods=SHOW_OR_SAVE)
def choose() -> str:
    form = _form().save()
    try:
        game, problems = _drawn(form.showing()).game, tuple[str, ...]()
    except InputError as error:
        game, problems = None, error.problems
    return render_template("basic.html", form=form, game=game, problems=problems)


@pages.get("/basic/<int(max=1):page>.png")
def preview(page: int) -> Response:
    return picture(first_pages(_drawn(_form().showing()).pdf, page + 1)[page])


@pages.post("/basic/play")
def start() -> Response:
    return see_other(".play", **_form().take())


@pages.get("/basic/play")
def play() -> Response:
    """The page that a printout has for a phone. The address names its pairing, so a reload keeps it."""
    chosen = _form().showing()
    game = _drawn(chosen).game
    league = [] if game.terms.kids else team_pages(g.kit, g.kit.teams)
    colors = make_look(g.kit, look(chosen)).among([page.team for page in game.teams])
    page = WebPage(league, colors).html(game, Front(back=url_for(".choose")))
    return Response(page, mimetype="text/html", headers=SCREEN_POLICY)


@pages.post("/basic/make")
def make() -> Response:
    chosen = _form().take()
    kit, terms, options = open_kit(), _terms(chosen["court"], chosen["game"]), look(chosen)
    holds = {"Teams": pairing_in_words(chosen), "Game": SETTINGS["basic_games"][chosen["game"]]}
    if not terms.kids:
        holds["Court"] = SETTINGS["courts"][chosen["court"]]

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        progress("Drawing and checking the pages", 0, 1)
        teams = (chosen["home"], chosen["away"])
        done = basic.print_basic(kit, *teams, out, web=True, **vars(terms), **vars(options))
        findings = list(map(str, done.check.findings))
        if not done.check.passed:
            raise InputError(*findings)
        return done.paths, [*findings, *done.notes]

    record = Record("printout", "basic", holds | look_in_words(chosen))
    return start_record(record, making, back=".choose", goal="printing.printed")


@pages.post("/basic/team-pages")
def make_team_pages() -> Response:
    chosen = _form().take()
    kit, kids, options = open_kit(), chosen["game"] == "kids", look(chosen)
    holds = {"Teams": teams_in_words(kit, kit.teams)} | look_in_words(chosen)
    if kids:
        holds["Edition"] = SETTINGS["editions"]["kids"]

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        progress("Drawing the pages", 0, 1)
        done = basic.print_team_pages(kit, out, kids=kids, **vars(options))
        return done.paths, done.notes

    return start_record(
        Record("printout", "team-pages", holds), making, back=".choose", goal="printing.printed"
    )


@pages.get("/play")
def full_game() -> str:
    """The address holds all that there is to remember."""
    kit, court = open_kit(), request.args.get("court", "home")
    usual = _usual_pair(folder(), g.version)
    home = chosen_team(kit, "home", among=usual)
    away = chosen_team(kit, "away", besides=home, among=usual)
    meeting, odds = _tried(folder(), g.version, (home.name, away.name), _terms(court))
    seed = max(request.args.get("game", 1, int), 1)
    match = playing.play(meeting, seed=seed)
    at = min(max(request.args.get("turn", 0, int), 0), len(match.turns))
    ends = [number for number, turn in enumerate(match.turns, 1) if turn.ends_stretch]
    return render_template(
        "play.html",
        teams=meeting.teams,
        court=court,
        odds=odds,
        seed=seed,
        at=at,
        turns=match.turns,
        stretch_end=next((end for end in ends if end > at), at),
        winner=match.winner,
        box=box_score(match) if at == len(match.turns) else None,
        tell=tell,
        spot_on_card=_spot_on_card,
        stretch_name=stretch_name,
        card_label=deck.label,
    )


@lru_cache(maxsize=4)
def _tried(
    own: Path, _version: str, teams: tuple[str, str], terms: Terms
) -> tuple[Meeting, playing.Simulation]:
    """Kept, so that each step of a game does not play thousands more."""
    meeting = playing.meeting(current_kit(own), *teams, **vars(terms))
    return meeting, playing.simulate(meeting)


def _spot_on_card(playing_card: int, claimed: bool) -> Box:
    """Where a playing card is read on a player's card, in shares of its picture from the top left corner."""
    size = make_look().card
    box = areas(size).panel if claimed else place_of(size, playing_card)
    return Box(
        box.x / size.width, 1 - box.top / size.height, box.width / size.width, box.height / size.height
    )
