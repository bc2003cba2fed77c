"""The basic game: print every team's page or the two of one pairing, and play them."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from kitgen.api.playing import USUAL_GAMES, Simulation, checked_runs, meeting
from kitgen.check.basic import check_basic
from kitgen.check.report import BasicCheck
from kitgen.game.basic import BasicGame, TeamPage
from kitgen.game.kit import kit_title
from kitgen.game.meeting import Terms
from kitgen.game.options import take
from kitgen.game.progress import Progress, quietly
from kitgen.model.basic.pages import basic_game_of, team_pages
from kitgen.model.meetings import Eras, compare_eras
from kitgen.render.order import BASIC_GAME, BASIC_WEB_FILE, SERIES_SHEET, TEAM_PAGES, LookOptions
from kitgen.sim.basic import BasicMatch, play_basic_games
from kitgen.sim.match import Stacked
from kitgen.store.folder import outdated_pages, write_files
from kitgen.store.kit_file import KitSource, as_kit, print_folder

CHECK_EFFORT = 4  # one pairing by itself is worth more games than it gets in a whole kit's check


@dataclass(frozen=True)
class PrintedBasic:
    """One pairing's pages, as they were checked and printed."""

    game: BasicGame
    check: BasicCheck
    paths: list[Path]  # none, if the check failed
    notes: list[str]
    eras: Eras | None  # how the teams compare, if they are from two seasons


@dataclass(frozen=True)
class PrintedTeamPages:
    """The pages in team-pages.pdf."""

    pages: list[TeamPage]
    paths: list[Path]
    notes: list[str]


def basic_game(
    kit: KitSource, home: str, away: str, *, featured: Collection[str] = (), **terms: Any
) -> BasicGame:
    """Give two teams' pages, on the terms `neutral`, `handicap`, `short` and `kids`.

    The visitors may come from an `away_kit`. A team that is named twice is split into two even sides.
    The `featured` players are sure of a row.
    """
    return basic_game_of(meeting(kit, home, away, **terms), featured)


def print_team_pages(
    kit: KitSource, out: str | Path | None = None, *, kids: bool = False, force: bool = False, **options: Any
) -> PrintedTeamPages:
    """Write team-pages.pdf, with a page for every team of the kit. The other options are the look."""
    from kitgen.render.basic.page import team_pages_pdf
    from kitgen.render.look import make_look, unmatched_pictures

    folder, kit = print_folder(kit, out), as_kit(kit)
    pages, look = team_pages(kit, kit.teams, kids), make_look(kit, LookOptions(**options)).among(kit.teams)
    files = {TEAM_PAGES.file: team_pages_pdf(pages, look, kit_title(kit), kids)}
    paths = write_files(folder, files, force=force, outdated=outdated_pages(folder))
    return PrintedTeamPages(pages, paths, look.type.take_notes() + unmatched_pictures(kit.teams, look))


def basic_files(
    kit: KitSource, game: BasicGame, *, web: bool = False, remark: str = "", **options: Any
) -> tuple[dict[str, bytes], list[str]]:
    """Draw basic-game.pdf, series-sheet.pdf and with `web` basic-game.html. Give them by name, and notes.

    The `remark` goes under each page's heading, and the other options are the look.
    """
    from kitgen.render.basic.page import basic_game_pdf
    from kitgen.render.basic.series import series_sheet_pdf
    from kitgen.render.basic.web import WebPage
    from kitgen.render.look import make_look, unmatched_pictures

    kit, teams = as_kit(kit), [page.team for page in game.teams]
    look = make_look(kit, LookOptions(**options)).among(teams)
    files = {BASIC_GAME.file: basic_game_pdf(game, look, remark)}
    if web:
        two_kits = any(team not in kit.teams for team in teams)
        league = [] if two_kits or game.terms.kids else team_pages(kit, kit.teams)
        files[BASIC_WEB_FILE] = WebPage(league, look).html(game).encode()
    if not game.terms.kids:
        files[SERIES_SHEET.file] = series_sheet_pdf(game, look)
    return files, look.type.take_notes() + unmatched_pictures([*kit.teams, *teams], look)


def print_basic(
    kit: KitSource,
    home: str,
    away: str,
    out: str | Path | None = None,
    *,
    away_kit: KitSource | None = None,
    web: bool = False,
    seed: int = 0,
    force: bool = False,
    **options: Any,
) -> PrintedBasic:
    """Check and print a pairing, into `out` or else the kit's folder. `seed` is for the check alone.

    The other options are the terms of `basic_game`, and the look.
    """
    folder = print_folder(kit, out)
    pairing = meeting(kit, home, away, away_kit=away_kit, **asdict(take(Terms, options)))
    game, eras = basic_game_of(pairing), None if pairing.terms.kids else compare_eras(pairing)
    files, notes = basic_files(pairing.kits[0], game, web=web, remark=str(eras or ""), **options)
    check, paths = check_basic(pairing.kits, game, CHECK_EFFORT, seed), []
    if check.passed:
        outdated = [BASIC_WEB_FILE, SERIES_SHEET.file, *outdated_pages(folder)]
        paths = write_files(folder, files, force=force, outdated=outdated)
    return PrintedBasic(game, check, paths, notes, eras)


def start_basic(
    game: BasicGame,
    *,
    seed: int = 0,
    deck: str | None = None,
    away_deck: str | None = None,
    one_deck: bool = False,
) -> BasicMatch:
    """Set up a game for its first turn. Its `play()` lets the solitaire coach play both pages."""
    return BasicMatch(game, seed, Stacked.typed(deck, away_deck), shared_deck=one_deck)


def simulate_basic(
    game: BasicGame,
    runs: int | None = None,
    *,
    seed: int = 0,
    one_deck: bool = False,
    progress: Progress = quietly,
) -> Simulation:
    """Play two pages many times, with the solitaire coach on both sides."""
    runs = checked_runs(runs, USUAL_GAMES)
    played = play_basic_games(game, runs, seed, shared_deck=one_deck, progress=progress)
    home_start, away_start = (fmean(game.starts(side)) + game.handicap(side) % 1 for side in (0, 1))
    return Simulation(
        teams=(game.teams[0].name, game.teams[1].name),
        runs=runs,
        points=played.points,
        regulation_points=played.regulation_points,
        home_wins=played.home_wins,
        margin_sd=played.margin_sd,
        overtimes=played.overtimes,
        start=(home_start, away_start),
    )
