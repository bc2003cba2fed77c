"""Draw a kit's pages in the background, while the kit is being checked."""

from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from kitgen.game.basic import BasicGame
from kitgen.game.figures import Figures
from kitgen.render.workers import process_pool
from kitgen.store.bundled import TEMPLATES
from kitgen.store.kit_file import KitSource, as_kit


@contextmanager
def drawing_worker(own_process: bool) -> Iterator[Executor]:
    """A process of its own is quicker, and loads the printer while the cards are still being fitted."""
    with process_pool(1, _make_ready) if own_process else ThreadPoolExecutor(1) as worker:
        worker.submit(int)  # a worker starts with its first job
        yield worker


def _make_ready() -> None:
    """Load the printer and its fonts, and compile the rules' templates."""
    import kitgen.api.printing  # noqa: F401
    from kitgen.render.look import make_look
    from kitgen.render.wording import Wording

    make_look()
    for path in TEMPLATES.glob("rules/*.j2"):
        Wording(path)


def draw(
    kit: KitSource, figures: Figures, opening: BasicGame | None = None
) -> tuple[dict[str, bytes], list[str]]:
    """The files, and notes on whatever could not be printed as it was written."""
    from kitgen.api.printing import kit_pdfs

    printout = kit_pdfs(kit, figures, opening=opening)
    return printout.files, printout.notes


def work_out_and_draw(
    kit: KitSource, handicaps: dict[tuple[str, str], float], opening: BasicGame
) -> tuple[dict[str, bytes], list[str]]:
    """As `draw`, given only what needs the simulator. The check need not wait for the other figures."""
    from kitgen.model.printed_numbers import team_figures

    kit = as_kit(kit)
    return draw(kit, Figures(team_figures(kit, kit.printed_teams), handicaps), opening)
