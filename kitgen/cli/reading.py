"""`kitgen inspect` and `kitgen init`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, progress_bar, say, say_json, say_table
from kitgen.game.line import GRADES, Entry
from kitgen.game.words import counted
from kitgen.stats.inputs import BASES, ReadOptions

_SHOWN = 15  # players and notes, without --all

PlayersFiles = Annotated[
    list[str],
    typer.Argument(
        metavar="PLAYERS...",
        help="A season to download (nba:2025, wnba:2024, ncaa-men:, ncaa-women:), or files of players' "
        "statistics or grades with any results and teams files. Give - for standard input.",
        show_default=False,
    ),
]


def inspect(
    players: PlayersFiles,
    options: ReadOptions,
    everything: Annotated[bool, typer.Option("--all", help="List every player and every note.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show how a players file is read, and what was dropped or mended."""
    with progress_bar() as progress:
        reading = api.inspect(players, progress=progress, **vars(options))
    if as_json:
        say_json(_as_json(reading))
        return
    _say_columns(reading)
    _say_players(reading, None if everything else _SHOWN)
    _say_list("Worth checking", reading.warnings, None)
    others = [note for note in reading.notes if note not in reading.warnings]
    _say_list("Notes", others, None if everything else _SHOWN)


def init(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The sheet to write.")] = None,
    grades: Annotated[
        bool, typer.Option("--grades", help="For grades from 1 to 10, not statistics.")
    ] = False,
) -> None:
    """Write a blank sheet to fill in (players.csv, or grades.csv)."""
    path = api.init(file or ("grades.csv" if grades else "players.csv"), grades=grades)
    say(f"Wrote {path}. Open it in a spreadsheet, and fill in a row for each player.")
    if grades:
        say("Grades run from 1 to 10, and 5.5 is average. A blank is what is usual for the position.")
    else:
        say("Use season totals. Player, Games and Points are enough: leave a column blank if you lack it.")
        say("FG counts every basket, threes included.")
    say(f'Then run: kitgen build "{path}" -o my-kit')


def _as_json(reading: "api.Reading") -> dict[str, object]:
    players = [
        {"name": entry.name, "team": entry.team, "position": entry.position, "number": entry.number}
        | {"left_for": entry.left_for}
        | {
            name: total if total is None or total % 1 else int(total)
            for name, total in vars(entry.source).items()
        }
        | {"grades": entry.grades and vars(entry.grades)}
        for entry in reading.entries
    ]
    return {
        "players": players,
        "notes": reading.notes,
        "warnings": reading.warnings,
        "basis": reading.basis,
        "season": reading.season,
        "results": sum(game.played for game in reading.games),
        "columns": [asdict(use) for use in reading.columns],
    }


def _say_columns(reading: "api.Reading") -> None:
    for use in reading.columns:
        say(f"{use.file}: {BASES[use.basis]}\n")
        say_table(("Column", "Read as"), use.used, left=2)
        if use.unused:
            say(f"Not used: {', '.join(use.unused)}")
        say()


def _say_players(reading: "api.Reading", most: int | None) -> None:
    entries = sorted(reading.entries, key=lambda entry: -(entry.source.points or 0))
    teams = len({entry.team for entry in entries if entry.team})
    played = sum(game.played for game in reading.games)
    results = f", with the results of {counted(played, 'game')}" if played else ""
    season = f", season {reading.season}" if reading.season else ""
    say(f"{counted(len(entries), 'player')} on {counted(teams, 'team')}{season}{results}\n")
    graded = reading.basis == "grades"
    header = GRADES if graded else ("Games", "Minutes", "Points", "FG", "3P", "FT")
    rows = [
        (each.name, each.team or "(free agent)", each.position, each.number, *_figures(each, graded))
        for each in entries[:most]
    ]
    say_table(("Player", "Team", "Pos", "No", *header), rows, left=3)
    _say_rest(len(entries) - len(rows))


def _figures(entry: Entry, graded: bool) -> list[str]:
    def shown(*figures: float | None) -> str:
        return "-".join("?" if figure is None else f"{figure:g}" for figure in figures)

    if graded and entry.grades:
        return [shown(grade) for grade in vars(entry.grades).values()]
    line = entry.source
    return [
        *map(shown, (line.games, line.minutes, line.points)),
        shown(line.field_goals, line.field_goal_attempts),
        shown(line.threes, line.three_attempts),
        shown(line.free_throws, line.free_throw_attempts),
    ]


def _say_list(title: str, notes: Sequence[str], most: int | None) -> None:
    if notes:
        say(f"\n{title}")
        for note in notes[:most]:
            say(f"- {note}")
        _say_rest(len(notes[most:]) if most else 0)


def _say_rest(count: int) -> None:
    if count:
        say(f"... and {count:,} more. Add --all to see them.")
