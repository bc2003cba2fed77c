"""`kitgen print`, and the options of every command that chooses how pages look."""

from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, KitFolder, progress_bar, say, say_json, warn
from kitgen.game.words import counted
from kitgen.render.order import GUIDE, PrintOptions

_MOST_LISTED = 8


def print_command(
    kit: KitFolder,
    options: PrintOptions,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Where to write, if not the kit's folder."),
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print a kit's cards and sheets, as kit.json now stands."""
    with progress_bar() as progress:
        printed = api.print_kit(kit, out, force=force, progress=progress, **vars(options))
    warn(printed.notes)
    if as_json:
        say_json({"cards": printed.cards, "files": printed.paths, "notes": printed.notes})
        return
    names = [path.relative_to(printed.folder).as_posix() for path in printed.paths]
    wrote = ", ".join(names) if len(names) <= _MOST_LISTED else f"{len(names)} files"
    say(f"Wrote {wrote} in {printed.folder}, for {counted(printed.cards, 'card')}.")
    say(printed.layout.advice)
    if printed.layout.whole_set:
        say(f"{GUIDE.file} says what to print the rest on, and how many.")
