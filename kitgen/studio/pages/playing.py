"""Try a matchup, and step through one game of it. The address holds all that there is to remember."""

from functools import lru_cache
from pathlib import Path

from flask import Blueprint, render_template, request

from kitgen.api import playing
from kitgen.api.editing import current_kit, version
from kitgen.api.previewing import spot_on_card
from kitgen.game import deck
from kitgen.sim.story import stretch_name, tell
from kitgen.studio.state import choice, chosen_team, folder, open_kit
from kitgen.studio.words import SETTINGS

pages = Blueprint("playing", __name__)
COURTS = SETTINGS["courts"]


@pages.get("/play")
def matchup() -> str:
    kit = open_kit()
    home = chosen_team(kit, "home")
    away, court = chosen_team(kit, "away", besides=home), choice("court", COURTS, "home")
    meeting, odds = _tried(folder(), version(folder()), home.name, away.name, court)
    seed = max(request.args.get("game", 1, int), 1)
    match = playing.play(meeting, seed=seed)
    at = min(max(request.args.get("turn", 0, int), 0), len(match.turns))
    ends = [number for number, turn in enumerate(match.turns, 1) if turn.ends_stretch]
    return render_template(
        "play.html",
        teams=meeting.teams,
        court=court,
        courts=COURTS,
        odds=odds,
        seed=seed,
        at=at,
        turns=match.turns,
        stretch_end=next((end for end in ends if end > at), at),
        winner=match.winner,
        box=playing.box(meeting, match, seed) if at == len(match.turns) else None,
        tell=tell,
        spot_on_card=spot_on_card,
        stretch_name=stretch_name,
        card_label=deck.label,
    )


@lru_cache(maxsize=4)
def _tried(
    kit: Path, _version: str, home: str, away: str, court: str
) -> tuple[playing.Meeting, playing.Simulation]:
    """Kept, so that each step of a game does not play thousands more."""
    meeting = playing.meeting(
        current_kit(kit), home, away, neutral=court != "home", handicap=court == "handicap"
    )
    return meeting, playing.simulate(meeting)
