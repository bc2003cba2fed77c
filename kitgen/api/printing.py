"""Print a kit: its cards in any layout, and the pages that make them a game."""

from collections.abc import Iterator, Mapping, Sequence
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
from kitgen.game.messages import option
from kitgen.game.naming import meant
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Player, Team
from kitgen.model.basic.pages import basic_game_of, opening_game, team_pages
from kitgen.render import order
from kitgen.render.basic.page import basic_game_pdf, team_pages_pdf
from kitgen.render.canvas.markdown import Book
from kitgen.render.canvas.paper import INCH
from kitgen.render.canvas.pdf import bind, read_pdf
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.layouts import services
from kitgen.render.layouts.box import box_files, set_title
from kitgen.render.layouts.layout import Layout, layout_for, load_layout
from kitgen.render.layouts.services import IMAGES, TABLETOP, card_picture
from kitgen.render.layouts.sheets import calibration_pdf, card_sheets_pdf
from kitgen.render.layouts.team_table import team_tables_pdf
from kitgen.render.look import Look, make_look, unmatched_pictures
from kitgen.render.order import LookOptions, PlayerName, PrintOptions
from kitgen.render.rulebook import add_lessons, rule_book_pdf
from kitgen.render.score_sheets import score_sheets_pdf
from kitgen.render.team_sheets import team_sheets_pdf
from kitgen.render.workers import process_pool
from kitgen.store.folder import KIT_FILE, our_pages, outdated_pages, slug, write_files
from kitgen.store.kit_file import KitSource, as_kit, folder_of, print_folder

PARTS_FOLDER = "extra-prints"  # within a kit's folder, for prints of less than the whole kit
_UNKNOWN_ADDRESS = "file:///FOLDER/tts"  # tts/README.txt says to replace it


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

    A process of its own is quicker, and warms up while the cards are still being fitted.
    """
    with process_pool(1, _warm_up) if own_process else ThreadPoolExecutor(1) as worker:
        worker.submit(int)  # a worker starts with its first job
        yield worker


def _warm_up() -> None:
    """Load the fonts and templates, and set the words that every kit prints."""
    add_lessons(Book(make_look(), "", ""))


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
    return card_picture(PlayerCard.of(loaded, own, own.player(player)), look, width, back=back)


def _choose(kit: Kit, asked: PrintOptions) -> list[PlayerCard]:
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
        chosen += [PlayerCard.of(kit, team, player) for player in roster]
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


def _left_out(cards: Sequence[PlayerCard]) -> list[str]:
    """A note, if a game plan starts someone who has no card."""
    printed, teams = {(team.name, player.name) for team, player, _ in cards}, teams_of(cards)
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


def _folder_for_part(kit: Kit, cards: Sequence[PlayerCard], asked: PrintOptions) -> Path:
    """A folder named for what was chosen, or none if that is the whole kit."""
    words = ["kids"] if asked.kids else []
    if asked.players:
        words += dict.fromkeys(card.player.name for card in cards)
    elif asked.teams and {card.team.name for card in cards} != {team.name for team in kit.printed_teams}:
        words += [team.short_title for team in teams_of(cards)]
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


def _printout(
    kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress
) -> Printout:
    teams = teams_of(cards)
    look = look.among(teams)
    files = layout_files(kit, cards, look, layout, progress)
    if layout.whole_set:
        progress("Setting the rules and sheets", 0, 1)
        files |= _game_pages(kit, teams, look)
        if layout.kind in ("grid", "fold", "sheet"):  # whose cards go on one side of ordinary pages
            parts = {page.title: files[page.file] for page in order.BOUND if page.file in files}
            files[order.WHOLE_KIT.file] = bind(kit_title(kit), parts)
        files[order.GUIDE.file] = _guide_pdf(kit, files, len(cards), look, layout)
    return Printout(files, look.type.take_notes() + unmatched_pictures(kit.teams, look), len(cards))


def layout_files(
    kit: Kit, cards: Sequence[PlayerCard], look: Look, layout: Layout, progress: Progress = quietly
) -> dict[str, bytes]:
    """Draw the cards in a layout, with whatever else belongs to that layout alone."""
    match layout.kind:
        case "images":
            return services.image_files(cards, look, layout, progress)
        case "tts":
            return services.tabletop_files(cards, look, layout, set_title(kit, cards), progress)
        case "shop":
            in_inks = replace(look, press=True)
            return {order.CARDS.file: services.shop_pdf(cards, in_inks, layout.bleed_inches, progress)}
        case "sheet":
            return {order.CARDS.file: team_tables_pdf(cards, look, layout)}
    files = box_files(kit, cards, look, layout) if layout.kind == "box" else {}
    files[order.CARDS.file] = card_sheets_pdf(cards, look, layout, progress)
    if layout.is_two_sided:
        files[order.CALIBRATION.file] = calibration_pdf(look, layout)
    return files


def _guide_pdf(kit: Kit, files: Mapping[str, bytes], cards: int, look: Look, layout: Layout) -> bytes:
    """Draw the page that says what to print on what, and how many."""
    pages = [page for page in order.IN_AN_ORDER if page.file in files]
    facts = {
        "files": [page._asdict() | {"pages": len(read_pdf(files[page.file]).pages)} for page in pages],
        "cards": cards,
        "card_inches": " × ".join(f"{side / INCH:g}" for side in look.card),
        "card_advice": layout.advice,
        "paper": look.paper.title,
        "kind": layout.kind,
        "kids": look.kids,
        "bound": order.WHOLE_KIT.file in files,
    }
    book = Book(look, order.GUIDE.title, kit_title(kit), size=10.5, columns=1)
    book.add("print-guide.md.j2", facts)
    return book.finish()


def _game_pages(kit: Kit, teams: Sequence[Team], look: Look) -> dict[str, bytes]:
    """All that a game needs beside the cards. Children get the basic game alone."""
    game = _kids_game(kit, teams) if look.kids else opening_game(kit, teams)
    pages = team_pages_pdf(team_pages(kit, teams, look.kids), look, kit_title(kit), look.kids)
    files = {order.BASIC_GAME.file: basic_game_pdf(game, look), order.TEAM_PAGES.file: pages}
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
