"""Two teams meet: print or play the basic game, or step through the full one."""

from functools import lru_cache
from pathlib import Path

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from kitgen.api import basic, playing
from kitgen.api.artwork import own_path
from kitgen.game import deck
from kitgen.game.basic import BasicGame
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.meeting import Meeting, Terms
from kitgen.game.progress import Progress
from kitgen.game.team import Team
from kitgen.model.basic.pages import team_pages
from kitgen.model.meetings import compare_eras
from kitgen.model.team_strength import opening_pair
from kitgen.render.basic.web import Front, WebPage
from kitgen.render.canvas.paper import Box
from kitgen.render.cards.front import areas, place_of
from kitgen.render.look import make_look
from kitgen.render.order import BASIC_GAME
from kitgen.sim.match import box_score, stretch_name, tell
from kitgen.studio.folders import KitFolder, Record
from kitgen.studio.forms import SHOW_OR_SAVE, Chosen, Field, SavedForm, look_fields
from kitgen.studio.pages import chosen_team, first_pages, picture, see_other, start_record
from kitgen.studio.words import SETTINGS, look_in_words, teams_in_words

pages = Blueprint("pairings", __name__)
# The basic game's page carries a strict policy within it. Only a header can forbid frames.
SCREEN_POLICY = {"Content-Security-Policy": "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}


@lru_cache(maxsize=4)
def _usual_pair(folder: KitFolder, _version: str) -> tuple[Team, Team]:
    return opening_pair(folder.kit)


@pages.app_template_global()
def basic_form(folder: KitFolder) -> SavedForm:
    """Return the choices for the basic game, which the kit's first page offers too."""
    names, (home, away) = [team.name for team in folder.kit.teams], _usual_pair(folder, folder.version)
    fields = {
        "home": Field(home.name, names),
        "away": Field(away.name, names),
        "game": Field("whole", SETTINGS["basic_games"]),
        "court": Field("home", SETTINGS["courts"]),
    }
    return SavedForm(own_path(folder.path, "basic"), look_fields(folder.kit.paper) | fields)


@pages.app_template_global()
def pairing_in_words(kit: Kit, chosen: Chosen) -> str:
    """Name a pairing as its pages will have it: children never meet a made-up team."""
    teams = [kit.team(chosen[side]) for side in ("home", "away")]
    real = [team for team in teams if not (chosen["game"] == "kids" and kit.is_stand_in(team))] or teams
    home, away = real[0], real[-1]
    return f"{home.title} against {'itself' if home == away else away.title}"


def _terms(court: str, game: str = "whole") -> Terms:
    if game == "kids":
        return Terms(kids=True)
    return Terms(neutral=court == "neutral", handicap=court == "handicap", short=game == "short")


def _game(kit: Kit, chosen: Chosen) -> BasicGame:
    terms = _terms(chosen["court"], chosen["game"])
    return basic.basic_game(kit, chosen["home"], chosen["away"], **vars(terms))


@pages.route("/basic", methods=SHOW_OR_SAVE)
def choose(folder: KitFolder) -> str:
    form, kit = basic_form(folder).save(), folder.kit
    chosen = form.showing()
    try:
        game, problems = _game(kit, chosen), tuple[str, ...]()
    except InputError as error:
        game, problems = None, error.problems
    eras = chosen["game"] != "kids" and compare_eras(playing.meeting(kit, chosen["home"], chosen["away"]))
    return render_template("basic.html", form=form, chosen=chosen, game=game, problems=problems, eras=eras)


@pages.get("/basic/<int(max=1):page>.png")
def preview(folder: KitFolder, page: int) -> Response:
    chosen = basic_form(folder).showing()
    files, _ = basic.basic_files(folder.kit, _game(folder.kit, chosen), **vars(folder.look(chosen)))
    return picture(first_pages(files[BASIC_GAME.file], page + 1)[page])


@pages.post("/basic/play")
def start(folder: KitFolder) -> Response:
    return see_other(".play", **basic_form(folder).take())


@pages.get("/basic/play")
def play(folder: KitFolder) -> Response:
    """The page that a printout has for a phone. The address names its pairing, so a reload keeps it."""
    chosen = basic_form(folder).showing()
    game = _game(kit := folder.kit, chosen)
    league = [] if game.terms.kids else team_pages(kit, kit.teams)
    colors = make_look(kit, folder.look(chosen)).among([page.team for page in game.teams])
    page = WebPage(league, colors).html(game, Front(back=url_for(".choose")))
    return Response(page, mimetype="text/html", headers=SCREEN_POLICY)


@pages.post("/basic/make")
def make(folder: KitFolder) -> Response:
    chosen = basic_form(folder).take()
    kit, terms, options = folder.kit, _terms(chosen["court"], chosen["game"]), vars(folder.look(chosen))
    holds = {"Teams": pairing_in_words(kit, chosen), "Game": SETTINGS["basic_games"][chosen["game"]]}
    if not terms.kids:
        holds["Court"] = SETTINGS["courts"][chosen["court"]]

    def making(out: Path, progress: Progress) -> list[str]:
        done = basic.print_basic(kit, chosen["home"], chosen["away"], out, web=True, **vars(terms), **options)
        findings = list(map(str, done.check.findings))
        if not done.check.passed:
            raise InputError(*findings)
        return [*findings, *done.notes]

    record = Record("printout", "basic", holds | look_in_words(chosen))
    return start_record(folder, record, making, back=".choose", goal="printing.printed")


@pages.post("/basic/team-pages")
def make_team_pages(folder: KitFolder) -> Response:
    chosen = basic_form(folder).take()
    kit, kids, options = folder.kit, chosen["game"] == "kids", vars(folder.look(chosen))
    holds = {"Teams": teams_in_words(kit, kit.teams)} | look_in_words(chosen)
    if kids:
        holds["Edition"] = SETTINGS["editions"]["kids"]

    def making(out: Path, progress: Progress) -> list[str]:
        return basic.print_team_pages(kit, out, kids=kids, **options).notes

    record = Record("printout", "team-pages", holds)
    return start_record(folder, record, making, back=".choose", goal="printing.printed")


@pages.get("/play")
def full_game(folder: KitFolder) -> str:
    """The address holds all that there is to remember."""
    usual, court = _usual_pair(folder, folder.version), request.args.get("court", "home")
    home = chosen_team(folder.kit, "home", among=usual)
    away = chosen_team(folder.kit, "away", besides=home, among=usual)
    meeting, odds = _tried(folder, folder.version, (home.name, away.name), _terms(court))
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
    folder: KitFolder, _version: str, teams: tuple[str, str], terms: Terms
) -> tuple[Meeting, playing.Simulation]:
    """Kept, so that each step of a game does not play thousands more."""
    meeting = playing.meeting(folder.kit, *teams, **vars(terms))
    return meeting, playing.simulate(meeting)


def _spot_on_card(playing_card: int, claimed: bool) -> Box:
    """Where a playing card is read on a player's card, in shares of its picture from the top left corner."""
    size = make_look().card
    box = areas(size).panel if claimed else place_of(size, playing_card)
    return Box(
        box.x / size.width, 1 - box.top / size.height, box.width / size.width, box.height / size.height
    )
