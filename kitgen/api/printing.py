"""Print a kit: its cards in any layout, and the pages that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from anyascii import anyascii

from kitgen.game.basic import MOST_ROWS, BasicGame, BasicTerms
from kitgen.game.errors import InputError
from kitgen.game.figures import Figures
from kitgen.game.kit import Kit, kit_title
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Player, Team
from kitgen.game.text.messages import option
from kitgen.game.text.naming import meant
from kitgen.model.basic.fit import fit_basic, opening_game
from kitgen.model.printed_numbers import figures, player_figures
from kitgen.render.basic.page import basic_game_pdf
from kitgen.render.canvas.pdf import bind
from kitgen.render.cards.front import PlayerCard, teams_of
from kitgen.render.layouts.files import CARDS_FILE, IMAGE_FOLDERS, layout_files
from kitgen.render.layouts.layout import DEFAULT_LAYOUT, MOST_OFFSET_MM, Layout, load_layout
from kitgen.render.layouts.services import TABLETOP as TABLETOP_FOLDER
from kitgen.render.layouts.services import card_picture
from kitgen.render.look import Look, make_look
from kitgen.render.rulebook.document import rule_book_pdf
from kitgen.render.sheets.handicap_chart import handicap_chart_pdf
from kitgen.render.sheets.score_sheets import score_sheets_pdf
from kitgen.render.sheets.team_panels import MOST_WITHOUT_CHART
from kitgen.render.sheets.team_sheets import team_sheets_pdf
from kitgen.store.folder import write_files
from kitgen.store.kit_file import BASIC_FILE, KitSource, as_kit, print_folder

BOUND_FILE = "kit.pdf"
CHART_FILE = "handicaps.pdf"
PlayerName = str | tuple[str, str]  # a name, or a team and a name


class LookOptions(TypedDict, total=False):
    paper: str | None  # the kit's own, unless named
    theme: str | None
    templates: str | Path | None  # a folder of the user's own themes, layouts, fonts and texts
    logos: str | Path | None  # a folder of pictures named for teams
    photos: str | Path | None  # a folder of pictures named for players
    card: str | None  # the size of the cards, in place of the theme's


@dataclass(frozen=True)
class Printout:
    files: dict[str, bytes]  # by their names within the output folder
    notes: list[str]  # whatever could not be printed as it was written
    cards: int


@dataclass(frozen=True)
class Printed:
    folder: Path
    paths: list[Path]
    notes: list[str]
    cards: int
    layout: Layout


def kit_pdfs(
    kit: KitSource,
    worked_out: Figures | None = None,
    *,
    opening: BasicGame | None = None,
    progress: Progress = quietly,
    **options: Unpack[LookOptions],
) -> Printout:
    """The basic game, cards, rules and sheets for the kit's printed teams, and all bound as kit.pdf."""
    kit = as_kit(kit)
    look = make_look(kit, **options)
    return _printout(
        kit, _choose(kit), look, load_layout(DEFAULT_LAYOUT, look.templates), progress, worked_out, opening
    )


def print_kit(
    kit: KitSource,
    out: str | Path | None = None,
    *,
    layout: str = DEFAULT_LAYOUT,
    teams: Sequence[str] = (),
    players: Sequence[PlayerName] = (),
    top: int | None = None,
    flip: Literal["long", "short"] | None = None,
    offset: tuple[float, float] | None = None,
    force: bool = False,
    progress: Progress = quietly,
    kids: bool = False,
    **options: Unpack[LookOptions],
) -> Printed:
    """Print a kit as it now stands, into `out` or else the kit's folder.

    `top` keeps each team's most used players. With `players`, only their cards are printed.
    `flip` and `offset`, in millimeters right and up, are for the backs of a duplex layout.
    `kids` prints cards for children, and their basic game in place of the full game's rules and sheets.
    """
    loaded, folder = as_kit(kit), print_folder(kit, out)
    look = make_look(loaded, kids=kids, **options)
    settings = load_layout(layout, look.templates)
    if kids and settings.kind in ("sheet", "box"):
        raise InputError(
            option("layout", layout)
            + " is for the full game. With "
            + option("kids")
            + ", choose another, such as home or duplex."
        )
    if (flip or offset) and settings.kind != "duplex":
        raise InputError(
            option("flip")
            + " and "
            + option("offset")
            + " place the backs of two-sided sheets. Add "
            + option("layout", "duplex")
            + "."
        )
    if offset and not all(abs(each) <= MOST_OFFSET_MM for each in offset):
        raise InputError(
            option("offset")
            + f" is {offset[0]:g},{offset[1]:g}. Make each -{MOST_OFFSET_MM} to {MOST_OFFSET_MM} "
            "millimeters. If the backs drift further, use " + option("layout", "fold") + "."
        )
    settings = replace(
        settings,
        whole_set=settings.whole_set and not players,
        flip=flip or settings.flip,
        offset_mm=offset or settings.offset_mm,
        image_url=settings.image_url or (folder / TABLETOP_FOLDER).resolve().as_uri(),
    )
    chosen = _choose(loaded, teams, players, top)
    if kids:  # in order of name, which ranks nobody
        real = [pair for pair in chosen if teams or players or not loaded.is_stand_in(pair[0])] or chosen
        chosen = sorted(
            real, key=lambda pair: (loaded.teams.index(pair[0]), anyascii(pair[1].name).casefold())
        )
    printout = _printout(loaded, chosen, look, settings, progress)
    outdated = _earlier_images(folder, printout) + [CHART_FILE] * (BOUND_FILE in printout.files)
    paths = write_files(folder, printout.files, force=force, outdated=outdated)
    notes = printout.notes + (_left_out(chosen) if top and not players and not kids else [])
    return Printed(folder, paths, notes, printout.cards, settings)


def card_png(
    kit: KitSource,
    team: str,
    player: str,
    *,
    width: int = 750,
    back: bool = False,
    kids: bool = False,
    **options: Unpack[LookOptions],
) -> bytes:
    """A picture of one side of one card, so many pixels wide."""
    loaded = as_kit(kit)
    own = loaded.team(team)
    return card_picture(
        _card(loaded, own, own.player(player)), make_look(loaded, kids=kids, **options), width, back=back
    )


def _card(kit: Kit, team: Team, player: Player) -> PlayerCard:
    return PlayerCard(team, player, player_figures(kit, team, player))


def _choose(
    kit: Kit, teams: Sequence[str] = (), players: Sequence[PlayerName] = (), top: int | None = None
) -> list[tuple[Team, Player]]:
    if top is not None and top < 1:
        raise InputError(option("top") + f" is {top}. Make it 1 or more.")
    named = {team.name: team for team in map(kit.team, teams)}
    among = tuple(named.values()) or (kit.teams if players else kit.printed_teams)
    wanted = {pair for name in players for pair in _find(kit, among, name)}
    chosen = []
    for team in among:
        roster = [player for player in team.players if not players or (team.name, player.name) in wanted]
        most_used = sorted(roster, key=lambda player: _use(team, player), reverse=True)[:top]
        chosen += [(team, player) for player in roster if player in most_used]
    return chosen


def _left_out(chosen: Sequence[tuple[Team, Player]]) -> list[str]:
    """A note, if a game plan starts someone who has no card."""
    printed = {(team.name, player.name) for team, player in chosen}
    teams = {team.name: team for team, _ in chosen}.values()
    planned = {team.name: {name for row in team.plan.stretches for name in row.lineup} for team in teams}
    lacking = sorted(
        (team, name) for team in planned for name in planned[team] if (team, name) not in printed
    )
    if not lacking:
        return []
    (team, name), enough = lacking[0], max(map(len, planned.values()))
    return [
        f"The game plans use players who were left out ({len(lacking)}, such as {name} of {team}). "
        "To have them all, use " + option("top", enough) + "."
    ]


def _use(team: Team, player: Player) -> tuple[float, ...]:
    return team.plan.stretches_of(player.name), player.source.minutes or 0, player.touches


def _find(kit: Kit, teams: Sequence[Team], name: PlayerName) -> list[tuple[str, str]]:
    """Every card with this name. Accents and case may be left out."""
    if not isinstance(name, str):
        team = kit.team(name[0])
        return [(team.name, team.player(name[1]).name)]
    known = list(dict.fromkeys((player.name,) for team in teams for player in team.everyone))
    (whole,) = known[
        meant(name, known, "The kit" if teams is kit.teams else "Your choice of teams", "player")
    ]
    own = [team for team in teams if any(player.name == whole for player in team.everyone)]
    playing = [team for team in own if any(player.name == whole for player in team.players)]
    return [(team.name, team.player(whole).name) for team in playing or own]  # refuses one who only sits


def _printout(
    kit: Kit,
    chosen: Sequence[tuple[Team, Player]],
    look: Look,
    layout: Layout,
    progress: Progress,
    worked_out: Figures | None = None,
    opening: BasicGame | None = None,
) -> Printout:
    cards = [
        PlayerCard(team, player, worked_out.teams[team.name].players[player.name])
        if worked_out
        else _card(kit, team, player)
        for team, player in chosen
    ]
    look = look.among(teams_of(cards))
    files = layout_files(kit, cards, look, layout, progress)
    if layout.whole_set and look.kids:
        files[BASIC_FILE] = basic_game_pdf(_kids_game(kit, teams_of(cards)), look)
        parts = {"The basic game": files[BASIC_FILE], "Player cards": files[CARDS_FILE]}
        files[BOUND_FILE] = bind(kit_title(kit), parts)
    elif layout.whole_set and CARDS_FILE in files:
        teams = teams_of(cards)
        files[BASIC_FILE] = basic_game_pdf(opening or opening_game(kit, teams), look)
        files |= _rest_of_set(kit, teams, worked_out or figures(kit, teams), look, files, progress)
    return Printout(files, look.type.take_notes() + unmatched_pictures(kit.teams, look), len(cards))


def _kids_game(kit: Kit, teams: Sequence[Team]) -> BasicGame:
    """Between the first two teams. The first plays itself if it is alone, or if either needs two pages."""
    home, away = (*teams, *teams)[:2]
    if max(len(home.players), len(away.players)) > MOST_ROWS:
        away = home
    return fit_basic((kit, kit), (home, away), BasicTerms(kids=True))


def _rest_of_set(
    kit: Kit,
    teams: Sequence[Team],
    worked_out: Figures,
    look: Look,
    drawn: dict[str, bytes],
    progress: Progress,
) -> dict[str, bytes]:
    task = "Setting the rules and sheets"
    progress(task, 0, 3)
    rules, score_sheets = rule_book_pdf(kit, look, teams), score_sheets_pdf(kit, look)
    progress(task, 1, 3)
    team_sheets = team_sheets_pdf(kit, look, worked_out, teams)
    progress(task, 2, 3)
    parts = {
        "The basic game": drawn[BASIC_FILE],
        "Rules": rules,
        "Player cards": drawn[CARDS_FILE],
        "Team sheets": team_sheets,
        "Score sheets": score_sheets,
    }
    files = {"rules.pdf": rules, "score-sheets.pdf": score_sheets, "team-sheets.pdf": team_sheets}
    if len(teams) > MOST_WITHOUT_CHART:
        files[CHART_FILE] = parts["Handicaps"] = handicap_chart_pdf(look, kit_title(kit), worked_out, teams)
    return files | {BOUND_FILE: bind(kit_title(kit), parts)}


def unmatched_pictures(teams: Sequence[Team], look: Look) -> list[str]:
    used = {look.logo(team) for team in teams} | {
        look.photo(team, each) for team in teams for each in team.players
    }
    return [
        f"{path} is named for no {kind} in the kit, so it was not used. Name it as the {kind} is spelled."
        for kind, pictures in (("team", look.logos), ("player", look.photos))
        for path in pictures.values()
        if path not in used
    ]


def _earlier_images(folder: Path, printout: Printout) -> list[str]:
    """An earlier printing's images must not be uploaded among the new ones."""
    rewritten = {name.split("/")[0] for name in printout.files}.intersection(IMAGE_FOLDERS)
    return [
        path.relative_to(folder).as_posix() for name in rewritten for path in (folder / name).rglob("*.png")
    ]
