"""The command line: a thin front on the API, whose parts load only when used, so that `--help` is quick.

The commands are in `reading`, `building`, `balancing`, `checking`, `basic`, `printing`, `gifts`, `play`,
`rosters`, `league` and `studio`. `console` has the options and the output that they share.
"""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from kitgen import __version__
from kitgen.cli import balancing, basic, building, checking, gifts, printing, reading, rosters, studio
from kitgen.cli.console import BAD_INPUT, say, say_aside, say_json
from kitgen.cli.flags import with_flags
from kitgen.cli.league import commands as leagues
from kitgen.cli.league import dynasty, quick
from kitgen.cli.play import commands as playing
from kitgen.game.errors import InputError
from kitgen.garbage_collection import collect_less

app = typer.Typer(
    help="Turn basketball statistics into a printable table game. New here? Run: kitgen demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"kitgen {__version__}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


for _command in (
    *(
        building.demo,
        building.build,
        basic.basic,
        reading.inspect,
        reading.init,
        checking.check,
        checking.house,
    ),
    *(printing.print_command, gifts.gift_command, playing.play, playing.simulate, playing.season),
    *(balancing.handicap, balancing.balance, balancing.compare, balancing.grades, rosters.combine),
    *(quick.quick, dynasty.dynasty, studio.studio),
):
    app.command(_command.__name__.removesuffix("_command"))(with_flags(_command))
app.add_typer(rosters.commands, name="roster")
app.add_typer(leagues.commands, name="league")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe may have no ♠
    collect_less()
    try:
        _run()
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        with suppress(OSError):
            say_aside(f"Error: Cannot write the output: {error.strerror}. Make room, or send it elsewhere.")
        for stream in (sys.stdout, sys.stderr):  # or Python would fail again, flushing them as it ends
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(BAD_INPUT)


def _run() -> None:
    try:
        app(prog_name="kitgen")
    except SystemExit as stop:
        if stop.code == BAD_INPUT and "--json" in sys.argv:
            say_json({"errors": ["The arguments are wrong: see standard error, or --help."]})
        raise
    except InputError as error:
        for problem in error.problems:
            say_aside(f"Error: {problem}")
        if "--json" in sys.argv:
            say_json({"errors": error.problems})
        sys.exit(BAD_INPUT)
