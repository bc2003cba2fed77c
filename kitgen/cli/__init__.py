"""The command line: a thin front on the API, whose parts load only when used, so that `--help` is quick.

`COMMANDS` lists them all. `flags` makes their flags from groups of options, and `console` has their output.
"""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from kitgen import __version__
from kitgen.cli import (
    basic,
    building,
    checking,
    gifts,
    leagues,
    play,
    printing,
    reading,
    rosters,
    studio,
)
from kitgen.cli.console import BAD_INPUT, say, say_aside, say_json
from kitgen.cli.flags import with_flags
from kitgen.game.errors import InputError
from kitgen.garbage_collection import collect_less

Command = Callable[..., None] | typer.Typer
COMMANDS: dict[str, list[Command]] = {
    "Make a kit": [building.demo, building.build, studio.studio, reading.init, reading.inspect],
    "Print it or give it": [basic.basic, printing.print_command, gifts.gift_command],
    "Play": [play.play, play.simulate, leagues.quick],
    "Ask what if": [rosters.commands, rosters.combine, rosters.balance, rosters.grades],
    "Run a season": [play.season, leagues.commands, leagues.dynasty],
    "Check that it is true and fair": [checking.check, checking.handicap, checking.compare, checking.house],
}


def _name(command: Command) -> str:
    if isinstance(command, typer.Typer):
        return "roster" if command is rosters.commands else "league"
    return command.__name__.removesuffix("_command")


class _GroupedHelp(TyperGroup):
    """Lists the commands by what a person wants to do."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for heading, commands in COMMANDS.items():
            with formatter.section(heading):
                names = map(_name, commands)
                formatter.write_dl(
                    [(n.ljust(widest), self.commands[n].get_short_help_str(200)) for n in names]
                )


app = typer.Typer(
    cls=_GroupedHelp,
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


for _command in chain.from_iterable(COMMANDS.values()):
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_name(_command))
    else:
        app.command(_name(_command))(with_flags(_command))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe may have no ♠
    collect_less()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and idle threads spin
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
