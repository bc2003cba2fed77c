"""Build a kit's folder: fit, check, print, and then write everything or nothing."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.api.background_drawing import drawing_worker, work_out_and_draw
from kitgen.api.checking import report_pdf
from kitgen.api.fitting import fit_files
from kitgen.check.report import Report
from kitgen.check.verdict import check_kit
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.model.basic.fit import opening_game
from kitgen.model.printed_numbers import handicap_pairs
from kitgen.model.rosters.rotations import planned
from kitgen.render.look import make_look
from kitgen.stats.files.sheets import Source
from kitgen.store.bundled import DATA
from kitgen.store.folder import refuse_to_overwrite
from kitgen.store.kit_file import (
    KIT_FILE,
    PAGE_FILES,
    REPORT_FILE,
    KitSource,
    as_kit,
)
from kitgen.store.kit_folder import refuse_to_lose, write_kit

DEMO_FOLDER = Path("output") / "demo"
DEMO_TITLE = "Demo league (fictional)"


@dataclass(frozen=True)
class Built:
    kit: Kit
    report: Report
    folder: Path
    paths: list[Path]
    notes: list[str]


def build(
    players: Source | Sequence[Source],
    out: str | Path,
    *,
    rules: str | Path | None = None,
    games: Source | Sequence[Source] | None = None,
    teams: Source | None = None,
    printed: Sequence[str] = (),
    title: str | None = None,
    paper: str | None = None,
    pdf: bool = True,
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    seed: int = 0,
    force: bool = False,
    processes: int = 1,
    progress: Progress = quietly,
    encoding: str | None = None,
    full_strength: bool = False,
    strict: bool = False,
) -> Built:
    """`printed` picks the teams that are printed. The kit keeps the whole league.

    Results and teams files may be among the `players`, and are told apart by their columns. With `strict` an
    impossible row is refused, and not mended or left out.
    With `full_strength` each team is planned as it was when healthy, and not at its season's average.

    With 2 `processes` the pages are drawn in the second. A script then needs `if __name__ == "__main__"`.
    """
    refuse_to_replace(out, pdf, force)
    with drawing_worker(own_process=pdf and processes > 1) as worker:
        kit, notes = fit_files(
            players,
            rules=rules,
            games=games,
            teams=teams,
            printed=printed,
            season=season,
            columns=columns,
            basis=basis,
            encoding=encoding,
            strict=strict,
            seed=seed,
            progress=progress,
        )
        if full_strength:
            kit = planned(kit, "full-strength")
        kit = replace(kit, title=kit.title if title is None else title, paper=(paper or kit.paper).lower())
        built = _publish(kit, Path(out), worker if pdf else None, seed, force, progress)
    return replace(built, notes=notes + built.notes)


def demo(
    out: str | Path = DEMO_FOLDER,
    *,
    paper: str | None = None,
    pdf: bool = True,
    seed: int = 0,
    force: bool = False,
    progress: Progress = quietly,
) -> Built:
    """Build the bundled league, whose teams and players are invented."""
    files = DATA / "demo"
    return build(
        files / "players.csv",
        out,
        rules="ncaa-men",
        games=files / "games.csv",
        teams=files / "teams.csv",
        title=DEMO_TITLE,
        paper=paper,
        pdf=pdf,
        seed=seed,
        force=force,
        progress=progress,
    )


def refuse_to_replace(out: str | Path, pdf: bool, force: bool) -> None:
    """Find out before the long work whether the folder may be written."""
    if not force:
        refuse_to_overwrite(Path(out), (KIT_FILE, *(PAGE_FILES if pdf else ())))


def publish(
    kit: KitSource,
    out: str | Path,
    *,
    pdf: bool = True,
    seed: int = 0,
    force: bool = False,
    progress: Progress = quietly,
    recipe: str = "build",
) -> Built:
    """Check a kit and write its folder. Without `pdf`, an earlier kit's pages are removed as outdated."""
    with drawing_worker(own_process=False) as worker:
        return _publish(as_kit(kit), Path(out), worker if pdf else None, seed, force, progress, recipe)


def _publish(
    kit: Kit,
    out: Path,
    worker: Executor | None,
    seed: int,
    force: bool,
    progress: Progress,
    recipe: str = "build",
) -> Built:
    if not force:
        refuse_to_lose(out, kit, recipe)
    make_look(kit)  # refuses an unknown paper before the long work
    drawing = worker and worker.submit(
        work_out_and_draw, kit, handicap_pairs(kit, kit.printed_teams), opening_game(kit)
    )
    report = check_kit(kit, seed=seed, progress=progress)
    files, notes = dict[str, bytes](), list[str]()
    if drawing:
        progress("Drawing the pages", 0, 1)
        files[REPORT_FILE] = report_pdf(kit, report)
        pages, notes = drawing.result()
        files = pages | files
    return Built(kit, report, out, write_kit(out, kit, recipe, files, force=force), notes)
