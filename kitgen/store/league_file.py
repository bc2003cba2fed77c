"""league.json and dynasty.json. Each is replaced whole, so a write that is cut off loses nothing."""

from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.game.league import Dynasty, League
from kitgen.store.atomic import write_atomically
from kitgen.store.schema import parse, read_versioned, to_json

LEAGUE_FILE = "league.json"
DYNASTY_FILE = "dynasty.json"
FORMAT = 2  # of league.json, which only adds fields to format 1
DYNASTY_FORMAT = 2  # which only adds fields to its teams, as kit.json does


def league_json(league: League) -> bytes:
    """Return the contents of league.json."""
    return to_json(FORMAT, league)


def load_league(folder: Path) -> League:
    """Read a folder's league, from any release."""
    path = folder / LEAGUE_FILE
    if not path.is_file():
        raise InputError(f"There is no {LEAGUE_FILE} in {folder}. Name a folder made by `kitgen league new`.")
    return parse(League, read_versioned(path, FORMAT), path)


def save_league(folder: Path, league: League) -> None:
    """Replace a folder's league."""
    write_atomically(folder / LEAGUE_FILE, league_json(league))


def dynasty_json(dynasty: Dynasty) -> bytes:
    """Return the contents of dynasty.json."""
    return to_json(DYNASTY_FORMAT, dynasty)


def load_dynasty(folder: Path) -> Dynasty | None:
    """Read a folder's dynasty, or return None if its kit has not been through an off-season."""
    path = folder / DYNASTY_FILE
    return parse(Dynasty, read_versioned(path, DYNASTY_FORMAT), path) if path.is_file() else None
