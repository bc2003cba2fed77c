"""A group of options is declared once, and the command line makes its flags."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from kitgen.cli.flags import with_flags
from kitgen.game.options import setting


@dataclass(frozen=True)
class Group:
    sender: str = setting("", "Who gives it.", flag="--from")
    logo: str | Path | None = setting(None, "A picture.")
    top: int | None = setting(None, "How many.")
    pdf: bool = setting(True, "Draw nothing.", flag="--no-pdf")
    keep_lapsed: bool = setting(False, "Keep them.")
    full_strength: bool = setting(True, "The plan.", flag="--full-strength/--season-average")
    printed: tuple[str, ...] = setting((), "A team.", flag="--team")
    columns: Mapping[str, str] | None = setting(
        None, "A=B", flag="--map", parse=lambda pairs: dict(pair.split("=") for pair in pairs)
    )
    no_flag: int = 7


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", Group()),
        ("--from Ann --logo a.png --top 3", Group(sender="Ann", logo="a.png", top=3)),
        ("--no-pdf --keep-lapsed --season-average", Group(pdf=False, keep_lapsed=True, full_strength=False)),
        ("--team A --team B --map x=y", Group(printed=("A", "B"), columns={"x": "y"})),
    ],
)
def test_flags_make_the_group_s_value(typed, expected):
    app, received = typer.Typer(), []

    def command(kit: str, group: Group, seed: int = 0) -> None:
        received.append((kit, group, seed))

    app.command()(with_flags(command))
    run = CliRunner().invoke(app, ["demo", "--seed", "2", *typed.split()])
    assert received == [("demo", expected, 2)], run.output
