"""Seasons and off-seasons, one after another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import Dynasty, SeasonRecord
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.game.words import listed
from kitgen.league import fixtures
from kitgen.league.off_season import Manager, off_season_rules
from kitgen.league.options import DynastyOptions
from kitgen.league.years import BALANCE, Finish, found_dynasty, new_year, play_season
from kitgen.render.dynasty_pages import balance_report, off_season_pdf
from kitgen.render.look import make_look
from kitgen.render.order import LookOptions
from kitgen.store.atomic import writing_to
from kitgen.store.folder import KIT_FILE, not_replaced, refuse_to_overwrite, write_files
from kitgen.store.kit_file import KitSource, as_kit, folder_of, kit_json
from kitgen.store.kit_folder import recipe_of, write_kit
from kitgen.store.league_file import DYNASTY_FILE, LEAGUE_FILE, dynasty_json, load_dynasty, load_league

MOST_SEASONS = 500
OFF_SEASON_FILE, BALANCE_FILE = "off-season.pdf", "balance.pdf"
RECIPE = "dynasty"


@dataclass(frozen=True)
class DynastyRun:
    """What came of some seasons of a dynasty."""

    seasons: tuple[SeasonRecord, ...]  # those played in this run
    kit: Kit  # for the season to come
    dynasty: Dynasty
    kits: tuple[Path, ...]  # the new seasons' folders
    files: tuple[Path, ...]
    notes: tuple[str, ...]
    moves: tuple[dict[str, object], ...]  # the rookies and improvements of the teams that had managers


def run_dynasty(
    kit: KitSource,
    seasons: int = 1,
    *,
    managers: Mapping[str, Manager] | None = None,
    seed: int = 0,
    progress: Progress = quietly,
    **options: Any,
) -> DynastyRun:
    """Play the kit's season and those after it, each followed by its off-season.

    A season's folder from an earlier run takes that dynasty up again, and a kept league's folder gives the
    first season's results. `managers` choose for the teams that they are listed under. It takes the
    `DynastyOptions`, of which `output` is the folder for the new seasons and the pages.
    """
    if not 0 <= seasons <= MOST_SEASONS:
        raise InputError(option("seasons") + f" is {seasons}. Make it 0 to {MOST_SEASONS}.")
    asked, source, kit = DynastyOptions(**options), folder_of(kit), as_kit(kit)
    rules = replace(off_season_rules(kit.rules), busts=asked.busts)
    dynasty = (source and load_dynasty(source)) or found_dynasty(kit, rules)
    mine = {kit.team(name).name: manager for name, manager in (managers or {}).items()}
    look = make_look(kit, LookOptions(paper=asked.paper, theme=asked.theme))
    notes, moves, folders, written = [], [], [], []
    if len(kit.teams) < BALANCE["fewest_teams"]:
        notes.append(f"With only {len(kit.teams)} teams, a few cards can swing the whole league's level.")
    if absent := [player.name for team in kit.teams for player in team.sitting]:
        notes.append(f"Whoever is sitting out misses only this season, and is then back: {listed(absent)}.")
    finish = _kept_season(source, kit, notes) if seasons and source else None
    if asked.output:
        folders = [Path(asked.output) / f"season-{dynasty.season + at + 1:02}" for at in range(seasons)]
        _refuse_to_lose_work(Path(asked.output), folders, source, asked.force)
    for at in range(seasons):
        progress("Playing the seasons", at, seasons)
        year = new_year(kit, dynasty, finish or play_season(kit, dynasty.season, seed), rules, mine, seed)
        kit, dynasty, finish = year.kit, year.dynasty, None
        moves += [{"season": dynasty.season, **vars(each)} for each in year.moves if each.team in mine]
        if folders:
            notes += _set_aside_another_run(folders[at], kit_json(kit), source)
            write_kit(folders[at], kit, RECIPE, {DYNASTY_FILE: dynasty_json(dynasty)}, force=asked.force)
    if asked.output:
        pages = {OFF_SEASON_FILE: off_season_pdf(look, kit, dynasty, rules)}
        if dynasty.past:
            pages[BALANCE_FILE] = balance_report(look, dynasty, list(mine))
        written = write_files(Path(asked.output), pages, force=asked.force, outdated=[BALANCE_FILE])
        notes += look.type.take_notes()
    played = dynasty.past[len(dynasty.past) - seasons :]
    return DynastyRun(played, kit, dynasty, tuple(folders), tuple(written), tuple(notes), tuple(moves))


def _set_aside_another_run(folder: Path, new_kit: bytes, source: Path | None) -> list[str]:
    """Move away the seasons that went another way from here on: a seed cannot bring back their choices."""
    output, first = folder.parent, int(folder.name.removeprefix("season-"))
    with writing_to(output):
        if (folder / KIT_FILE).is_file() and (folder / KIT_FILE).read_bytes() == new_kit:
            return []
        others = [
            each
            for each in output.glob("season-*")
            if (number := each.name.removeprefix("season-")).isdecimal() and int(number) >= first
            if (each / DYNASTY_FILE).is_file() and not (source and each.samefile(source))
        ]
        if not others:
            return []
        aside = next(path for at in count(1) if not (path := output / f"earlier-run-{at}").exists())
        aside.mkdir()
        for each in others:
            each.rename(aside / each.name)
    return [f"Another run's seasons, from season {first} on, were moved to {aside}."]


def _refuse_to_lose_work(output: Path, folders: list[Path], source: Path | None, force: bool) -> None:
    """Refuse before any season is played, so that nobody's choices are wasted."""
    if source and source.resolve() in (each.resolve() for each in folders):
        other = "Choose another folder with " + option("out", spelled="-o") + "."
        raise InputError(f"A new season would be written over {source}. " + other)
    if force:
        return
    refuse_to_overwrite(output, (OFF_SEASON_FILE, BALANCE_FILE))
    for each in folders:
        refuse_to_overwrite(each, (KIT_FILE, DYNASTY_FILE))
        if (each / LEAGUE_FILE).exists():
            raise InputError(not_replaced(f"{each} holds a league"))
        if (each / KIT_FILE).exists() and recipe_of(each) != RECIPE:
            raise InputError(not_replaced(f"{each} holds a changed or different kit"))


def _kept_season(folder: Path, kit: Kit, notes: list[str]) -> Finish | None:
    if not (folder / LEAGUE_FILE).is_file():
        return None
    league = load_league(folder)
    if odd := set(league.teams) ^ {team.name for team in kit.teams}:
        raise InputError(
            f'The league in {folder} and its kit differ over "{min(odd)}", and an off-season needs every '
            "team's record. Start the league without " + option("team") + "."
        )
    finished = fixtures.play(league, "full", kit, rounds=None, mine_too=True)
    notes.append(f"The first season is the league kept in {folder}.")
    if more := len(finished.scores()) - len(league.scores()):
        notes[-1] += f" Its unplayed games ({more:,}) were played in full, and not saved there."
    state = fixtures.league_state(finished)
    return Finish(state.standings, state.champion or "")
