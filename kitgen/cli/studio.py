"""`kitgen studio`."""

from pathlib import Path
from typing import Annotated

import typer

from kitgen.cli.console import say


def studio(
    kits: Annotated[Path, typer.Option(metavar="DIR", help="The folder that holds your kits.")] = Path(
        "output"
    ),
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The port. Left out, it is 8052 or any that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a web browser.")] = False,
) -> None:
    """Make, edit, try and print kits in your browser.

    Only this computer can reach the page, and only with the key in the address that is printed.
    """
    from kitgen.studio.app import serve

    def announce(address: str) -> None:
        say(f"The studio is at {address}")
        say(f"Kits are kept in {kits.absolute()}. Press Ctrl+C to stop.")

    serve(kits, port, announce, browser=not no_browser)
