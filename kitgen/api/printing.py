"""Print a kit: its cards in any layout, and the pages that make them a game."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from anyascii import anyascii

from kitgen.game.basic import MOST_ROWS, BasicGame
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.meeting import Meeting, PlayTerms
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Player, Team
from kitgen.game.text.messages import option
from kitgen.game.text.naming import meant
from kitgen.model.basic.pages import basic_game_of, opening_game, team_pages
from kitgen.model.printed_numbers import player_figures
from kitgen.render import order
from kitgen.render.basic.page import basic_game_pdf, team_pages_pdf
from kitgen.render.canvas.pdf import bind
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.layouts.files import guide_pdf, layout_files
from kitgen.render.layouts.layout import Layout, layout_for, load_layout
from kitgen.render.layouts.services import IMAGES, TABLETOP, card_picture
from kitgen.render.look import Look, make_look, unmatched_pictures
from kitgen.render.order import LookOptions, PlayerName, PrintOptions
from kitgen.render.rulebook.document import rule_book_pdf
from kitgen.render.sheets.score_sheets import score_sheets_pdf
from kitgen.render.sheets.team_sheets import team_sheets_pdf
from kitgen.render.workers import process_pool
from kitgen.store.folder import KIT_FILE, our_pages, outdated_pages, slug, write_files
from kitgen.store.kit_file import KitSource, as_kit, folder_of, print_folder

PARTS_FOLDER = "extra-prints"  # within a kit's folder, for prints of less than the whole kit
_UNKNOWN_ADDRESS = "file:///FOLDER/tts"  # tts/README.txt says to replace it

Chosen = Sequence[tuple[Team, Player]]


@dataclass(frozen=True)
class Printout:
    """Pages in memory."""

    files: dict[str, bytes]  # by their names within the output folder
    notes: list[str]  # whatever could not be printed as it was written
    cards: int


@dataclass(frozen=True)
class Printed:
    """Pages that were written into a folder."""

    folder: Path
    paths: list[Path]
    notes: list[str]
    cards: int
    layout: Layout


def kit_pdfs(kit: KitSource, *, progress: Progress = quietly, **options: Any) -> Printout:
    """Draw in memory the pages that a build prints, apart from the report. The options are `LookOptions`."""
    chosen = LookOptions(**options).beside(folder_of(kit))
    kit = as_kit(kit)
    look = make_look(kit, chosen)
    layout = load_layout(order.DEFAULT_LAYOUT, look.templates)
    return _printout(kit, _choose(kit, PrintOptions()), look, layout, progress)


@contextmanager
def drawing_worker(own_process: bool) -> Iterator[Executor]:
    """Start a worker that can run `kit_pdfs` while the kit is being checked.

    A process of its own is quicker, and loads the fonts while the cards are still being fitted.
    """
    with process_pool(1, _load_fonts) if own_process else ThreadPoolExecutor(1) as worker:
        worker.submit(int)  # a worker starts with its first job
        yield worker


def _load_fonts() -> None:
    make_look()


def print_kit(
    kit: KitSource,
    out: str | Path | None = None,
    *,
    force: bool = False,
    progress: Progress = quietly,
    **options: Any,
) -> Printed:
    """Print a kit as it now stands, into `out` or else the kit's folder. The options are `PrintOptions`.

    With `players`, only their cards are printed. Without `out`, whatever is less than the whole kit gets a
    folder of its own inside the kit's, so that it never replaces the whole.
    """
    asked = PrintOptions(**options).beside(folder_of(kit))
    loaded, folder = as_kit(kit), print_folder(kit, out)
    look, chosen = make_look(loaded, asked, kids=asked.kids), _choose(loaded, asked)
    part = Path() if out else _folder_for_part(loaded, chosen, asked)
    layout = layout_for(asked, look)
    address = _UNKNOWN_ADDRESS if asked.portable else (folder / part / TABLETOP).resolve().as_uri()
    layout = replace(layout, image_url=layout.image_url or address)
    look = replace(look, press=layout.kind == "shop")

    printout = _printout(loaded, chosen, look, layout, progress)
    files = {(part / name).as_posix(): content for name, content in printout.files.items()}
    paths = write_files(folder, files, force=force, outdated=_outdated(folder, part, printout))
    notes = printout.notes + (_left_out(chosen) if asked.top and layout.whole_set and not asked.kids else [])
    return Printed(folder / part, paths, notes, printout.cards, layout)


def card_png(
    kit: KitSource,
    team: str,
    player: str,
    *,
    width: int = 750,
    back: bool = False,
    kids: bool = False,
    **options: Any,
) -> bytes:
    """Draw one side of one card as a PNG, so many pixels wide. The options are `LookOptions`."""
    loaded = as_kit(kit)
    own, look = loaded.team(team), make_look(loaded, LookOptions(**options).beside(folder_of(kit)), kids=kids)
    return card_picture(_card(loaded, own, own.player(player)), look, width, back=back)


def _card(kit: Kit, team: Team, player: Player) -> PlayerCard:
    return PlayerCard(team, player, player_figures(kit, team, player))


def _choose(kit: Kit, asked: PrintOptions) -> Chosen:
    """Children's cards are in order of name, which ranks nobody, and leave out a made-up opponent."""
    if asked.top is not None and asked.top < 1:
        raise InputError(option("top") + f" is {asked.top}. Make it 1 or more.")
    among = tuple({team.name: team for team in map(kit.team, asked.teams)}.values())
    if not among and asked.players:
        among = kit.teams
    elif not among:
        real = tuple(team for team in kit.printed_teams if not (asked.kids and kit.is_stand_in(team)))
        among = real or kit.printed_teams
    wanted = {pair for name in asked.players for pair in _find(kit, among, name)}
    chosen = []
    for team in among:
        roster = [player for player in team.players if not wanted or (team.name, player.name) in wanted]
        if asked.top:
            most_used = sorted(roster, key=lambda player: _use(team, player), reverse=True)[: asked.top]
            roster = [player for player in roster if player in most_used]
        if asked.kids:
            roster.sort(key=lambda player: anyascii(player.name).casefold())
        chosen += [(team, player) for player in roster]
    return chosen


def _use(team: Team, player: Player) -> tuple[float, ...]:
    return team.plan.stretches_of(player.name), player.source.minutes or 0, player.touches


def _find(kit: Kit, teams: Sequence[Team], name: PlayerName) -> list[tuple[str, str]]:
    """Every card with this name. Accents and case may be left out."""
    if not isinstance(name, str):
        team = kit.team(name[0])
        return [(team.name, team.player(name[1]).name)]
    known = list(dict.fromkeys((player.name,) for team in teams for player in team.everyone))
    where = "The kit" if teams is kit.teams else "Your choice of teams"
    (whole,) = known[meant(name, known, where, "player")]
    own = [team for team in teams if any(player.name == whole for player in team.everyone)]
    playing = [team for team in own if any(player.name == whole for player in team.players)]
    return [(team.name, team.player(whole).name) for team in playing or own]  # refuses one who only sits


def _left_out(chosen: Chosen) -> list[str]:
    """A note, if a game plan starts someone who has no card."""
    printed = {(team.name, player.name) for team, player in chosen}
    teams = {team.name: team for team, _ in chosen}.values()
    lacking = [
        f"{name} of {team.title}"
        for team in teams
        for name in team.plan.time_on_floor()
        if (team.name, name) not in printed
    ]
    if not lacking:
        return []
    enough = max(len(team.plan.time_on_floor()) for team in teams)
    return [
        f"The game plans use players who were left out ({len(lacking)}, such as {lacking[0]}). "
        "To have them all, use " + option("top", enough) + "."
    ]


def _folder_for_part(kit: Kit, chosen: Chosen, asked: PrintOptions) -> Path:
    """A folder named for what was chosen, or none if that is the whole kit."""
    words = ["kids"] if asked.kids else []
    if asked.players:
        words += dict.fromkeys(player.name for _, player in chosen)
    elif asked.teams and {team.name for team, _ in chosen} != {team.name for team in kit.printed_teams}:
        words += dict.fromkeys(team.short_title for team, _ in chosen)
    if asked.top:
        words.append(f"top {asked.top}")
    return Path(PARTS_FOLDER, slug(" ".join(words)) or "cards") if words else Path()


def _outdated(folder: Path, part: Path, printout: Printout) -> list[str]:
    """List the files of ours that would be out of date beside this printout.

    Those in a kit's folder are known to be current or not. Elsewhere a whole order replaces an earlier one.
    An earlier printing's images are never left to be uploaded among the new ones.
    """
    replaced = {name.split("/")[0] for name in printout.files}
    if order.BASIC_GAME.file in replaced:
        replaced.add(order.SERIES_SHEET.file)
        if not (folder / part / KIT_FILE).exists():
            replaced |= {IMAGES, TABLETOP, *order.PAGE_FILES, *(page.file for page in order.IN_AN_ORDER)}
    earlier = [
        name for name in our_pages(folder) if any(Path(name).is_relative_to(part / each) for each in replaced)
    ]
    return earlier + outdated_pages(folder)


def _printout(kit: Kit, chosen: Chosen, look: Look, layout: Layout, progress: Progress) -> Printout:
    cards = [_card(kit, team, player) for team, player in chosen]
    teams = teams_of(cards)
    look = look.among(teams)
    files = layout_files(kit, cards, look, layout, progress)
    if layout.whole_set:
        progress("Setting the rules and sheets", 0, 1)
        files |= _game_pages(kit, teams, look)
        if layout.is_one_sided:
            parts = {page.title: files[page.file] for page in order.BOUND if page.file in files}
            files[order.WHOLE_KIT.file] = bind(kit_title(kit), parts)
        files[order.GUIDE.file] = guide_pdf(kit, files, len(cards), look, layout)
    return Printout(files, look.type.take_notes() + unmatched_pictures(kit.teams, look), len(cards))


def _game_pages(kit: Kit, teams: Sequence[Team], look: Look) -> dict[str, bytes]:
    """All that a game needs beside the cards. Children get the basic game alone."""
    game = _kids_game(kit, teams) if look.kids else opening_game(kit, teams)
    files = {
        order.BASIC_GAME.file: basic_game_pdf(game, look),
        order.TEAM_PAGES.file: team_pages_pdf(
            team_pages(kit, teams, look.kids), look, kit_title(kit), look.kids
        ),
    }
    if look.kids:
        return files
    return files | {
        order.RULES.file: rule_book_pdf(kit, look, teams),
        order.SCORE_SHEETS.file: score_sheets_pdf(kit, look),
        order.TEAM_SHEETS.file: team_sheets_pdf(kit, look, teams),
    }


def _kids_game(kit: Kit, teams: Sequence[Team]) -> BasicGame:
    """Between the first two teams. The first plays itself if it is alone, or if either overflows a page."""
    home, away = (*teams, *teams)[:2]
    if max(len(home.players), len(away.players)) > MOST_ROWS:
        away = home
    return basic_game_of(Meeting((kit, kit), (home, away), PlayTerms(kids=True)))
