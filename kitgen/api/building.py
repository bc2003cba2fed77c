"""Build a kit's folder: fit, check, print, and then write everything or nothing."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kitgen.api.checking import examine, report_pdf
from kitgen.api.fitting import Fitted, fit_files
from kitgen.api.options import FitOptions, PublishOptions
from kitgen.api.printing import drawing_worker, kit_pdfs
from kitgen.check.report import Report
from kitgen.game.kit import Kit
from kitgen.game.options import take
from kitgen.game.progress import Progress, quietly
from kitgen.model.rotations import planned
from kitgen.render.look import make_look
from kitgen.render.order import REPORT, LookOptions
from kitgen.stats.inputs import ReadOptions, Sources, file_name, listed_sources, named_season
from kitgen.store.bundled import DATA
from kitgen.store.folder import slug
from kitgen.store.kit_file import KitSource, as_kit
from kitgen.store.kit_folder import DEMO_TITLE, refuse_to_lose, write_kit

OUTPUT = Path("output")


@dataclass(frozen=True)
class Built:
    """A kit that was written, and the check of it."""

    kit: Kit
    report: Report
    folder: Path
    paths: list[Path]
    notes: list[str]  # doubts that need the user
    summary: str = ""  # one line of what was read


def build(
    players: Sources,
    out: str | Path | None = None,
    *,
    processes: int = 1,
    progress: Progress = quietly,
    **options: Any,
) -> Built:
    """Turn files of statistics, or a season by name, into a checked and printed kit.

    Results and teams files may be among the `players`. Without `out`, the folder is named for them, under
    output/. The `options` are the fields of `FitOptions`, `ReadOptions` and `PublishOptions`. With 2
    `processes` the pages are drawn in the second, and a script then needs `if __name__ == "__main__"`.
    """
    fitting, reading = take(FitOptions, options), take(ReadOptions, options)
    publishing = PublishOptions(**options)
    with drawing_worker(own_process=publishing.pdf and processes > 1) as worker:
        fitted = _fit(players, fitting, reading, publishing.seed, progress)
        folder = Path(out) if out else _folder_for(players, reading)
        built = _publish(fitted.kit, folder, "build", publishing, worker, progress)
    return replace(built, notes=fitted.doubts + built.notes, summary=fitted.summary)


def demo(out: str | Path = OUTPUT / "demo", *, progress: Progress = quietly, **options: Any) -> Built:
    """Build the bundled league, whose teams and players are invented. It takes the `PublishOptions`."""
    files, publishing = DATA / "demo", PublishOptions(**options)
    fitting = FitOptions(rules="ncaa-men", games=files / "games.csv", teams=files / "teams.csv")
    fitted = _fit(files / "players.csv", fitting, ReadOptions(), publishing.seed, progress)
    built = publish(replace(fitted.kit, title=DEMO_TITLE), out, recipe="demo", progress=progress, **options)
    return replace(built, summary=fitted.summary)


def publish(
    kit: KitSource, out: str | Path, *, recipe: str = "build", progress: Progress = quietly, **options: Any
) -> Built:
    """Check a kit and write its folder, with the `PublishOptions`.

    `recipe` says how the kit was made. Only a kit that was made in the same way is replaced without `force`.
    """
    with drawing_worker(own_process=False) as worker:
        return _publish(as_kit(kit), Path(out), recipe, PublishOptions(**options), worker, progress)


def _fit(
    players: Sources, fitting: FitOptions, reading: ReadOptions, seed: int, progress: Progress
) -> Fitted:
    fitted = fit_files(
        players,
        reading,
        rules=fitting.rules,
        games=fitting.games,
        teams=fitting.teams,
        printed=fitting.printed,
        seed=seed,
        progress=progress,
    )
    return replace(fitted, kit=planned(fitted.kit, "full-strength")) if fitting.full_strength else fitted


def _folder_for(players: Sources, reading: ReadOptions) -> Path:
    """Name a folder for the first input. A file that is only called "players" goes by its own folder too."""
    first = listed_sources(players)[0]
    path = Path(file_name(first))
    if season := named_season(first, reading.season):
        words = [str(season)]
    else:
        stem = path.name.partition(".")[0]
        words = [path.parent.name if stem.lower() == "players" else "", stem, str(reading.season or "")]
    stage = "" if reading.stage == "regular" else reading.stage
    return OUTPUT / (slug(" ".join([*words, stage])) or "kit")


def _publish(
    kit: Kit, out: Path, recipe: str, options: PublishOptions, worker: Executor, progress: Progress
) -> Built:
    """The worker draws the pages while the kit is being checked."""
    title = kit.title if options.title is None else options.title
    kit = replace(kit, title=title, paper=(options.paper or kit.paper).lower())
    make_look(kit)  # refuses an unknown paper before the long work
    if not options.force:
        refuse_to_lose(out, kit, recipe)
    drawing = (
        worker.submit(kit_pdfs, kit, templates=LookOptions().beside(out).templates) if options.pdf else None
    )
    _, report = examine(kit, seed=options.seed, progress=progress, folder=out, thorough=False)
    files, notes = dict[str, bytes](), list[str]()
    if drawing:
        progress("Drawing the pages", 0, 1)
        files = {REPORT.file: report_pdf(kit, report, out)}
        printout = drawing.result()
        files, notes = printout.files | files, printout.notes
    return Built(kit, report, out, write_kit(out, kit, recipe, files, force=options.force), notes)
