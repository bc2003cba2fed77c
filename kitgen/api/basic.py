"""The basic game: fit its two pages to a pairing, print them, and play them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from kitgen.api.playing import USUAL_GAMES, Simulation, checked_runs
from kitgen.check.basic import check_basic
from kitgen.check.report import BasicCheck
from kitgen.game.basic import BasicGame, BasicTerms
from kitgen.game.deck import parse_cards
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.model.basic.fit import fit_basic
from kitgen.sim.basic.bulk import play_basic_games
from kitgen.sim.basic.match import BasicMatch
from kitgen.sim.match import Stacked
from kitgen.store.folder import write_files
from kitgen.store.kit_file import BASIC_FILE, BASIC_WEB_FILE, KitSource, as_kit, print_folder

if TYPE_CHECKING:
    from kitgen.api.printing import LookOptions

CHECK_EFFORT = 2  # one pairing by itself is worth more games than it gets in a whole kit's check


@dataclass(frozen=True)
class PrintedBasic:
    game: BasicGame
    check: BasicCheck
    paths: list[Path]  # none, if the check failed
    notes: list[str]


def basic_game(
    kit: KitSource,
    home: str,
    away: str,
    *,
    away_kit: KitSource | None = None,
    neutral: bool = False,
    handicap: bool = False,
    short: bool = False,
    kids: bool = False,
    featured: Sequence[str] = (),
) -> BasicGame:
    """The two pages' numbers, which are always the same for the same teams and terms.

    A team that is named twice is split into two even sides. `featured` players are sure of a row.
    """
    kits = _kits(kit, away_kit)
    teams = kits[0].team(home), kits[1].team(away)
    return fit_basic(kits, teams, BasicTerms(neutral, handicap, short, kids), featured)


def _kits(kit: KitSource, away_kit: KitSource | None) -> tuple[Kit, Kit]:
    first = as_kit(kit)
    return first, first if away_kit is None else as_kit(away_kit)


def basic_files(
    kit: KitSource, game: BasicGame, *, web: bool = False, **options: "Unpack[LookOptions]"
) -> tuple[dict[str, bytes], list[str]]:
    """basic-game.pdf, and with `web` basic-game.html, by name. With notes. Nothing is written."""
    return _files(as_kit(kit), game, web, options)


def _files(
    kit: Kit, game: BasicGame, web: bool, options: "LookOptions"
) -> tuple[dict[str, bytes], list[str]]:
    from kitgen.api.printing import unmatched_pictures
    from kitgen.render.basic.page import basic_game_pdf
    from kitgen.render.basic.web import basic_game_html
    from kitgen.render.look import make_look

    look = make_look(kit, **options).among([page.team for page in game.teams])
    files = {BASIC_FILE: basic_game_pdf(game, look)}
    if web:
        files[BASIC_WEB_FILE] = basic_game_html(game, look).encode()
    teams = [*kit.teams, *(page.team for page in game.teams)]
    return files, look.type.take_notes() + unmatched_pictures(teams, look)


def print_basic(
    kit: KitSource,
    home: str,
    away: str,
    out: str | Path | None = None,
    *,
    away_kit: KitSource | None = None,
    neutral: bool = False,
    handicap: bool = False,
    short: bool = False,
    kids: bool = False,
    web: bool = False,
    seed: int = 0,
    force: bool = False,
    **options: "Unpack[LookOptions]",
) -> PrintedBasic:
    """Fit, check and print a pairing, into `out` or else the kit's folder. `seed` is for the check alone."""
    folder, kits = print_folder(kit, out), _kits(kit, away_kit)
    game = fit_basic(
        kits, (kits[0].team(home), kits[1].team(away)), BasicTerms(neutral, handicap, short, kids)
    )
    files, notes = _files(kits[0], game, web, options)
    check = check_basic(kits, game, CHECK_EFFORT, seed)
    paths = write_files(folder, files, force=force, outdated=[BASIC_WEB_FILE]) if check.passed else []
    return PrintedBasic(game, check, paths, notes)


def start_basic(
    game: BasicGame,
    *,
    seed: int = 0,
    deck: str | None = None,
    away_deck: str | None = None,
    one_deck: bool = False,
) -> BasicMatch:
    """A game that is ready for its first turn. Its `play()` lets the solitaire coach play both pages."""
    decks = (None if cards is None else parse_cards(cards) for cards in (deck, away_deck))
    return BasicMatch(game, seed, Stacked(next(decks), next(decks)), shared_deck=one_deck)


def simulate_basic(
    game: BasicGame,
    runs: int | None = None,
    *,
    seed: int = 0,
    one_deck: bool = False,
    progress: Progress = quietly,
) -> Simulation:
    played = play_basic_games(
        game, checked_runs(runs, USUAL_GAMES), seed, shared_deck=one_deck, progress=progress
    )
    home, away = game.teams
    return Simulation(
        teams=(home.name, away.name),
        runs=played.runs,
        points=played.points,
        regulation_points=played.regulation_points,
        home_wins=played.home_wins,
        margin_sd=played.margin_sd,
        overtimes=played.overtimes,
        start=(home.start, away.start),
    )
