"""`kitgen play`, `simulate` and `season`. One game is told by `interactive`, or by `basic` for that game."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import (
    AsJson,
    KitFolder,
    Seed,
    fresh_seed,
    progress_bar,
    say,
    say_aside,
    say_json,
    say_table,
    warn,
)
from kitgen.game.errors import InputError
from kitgen.game.figures import CREDITS
from kitgen.game.meeting import Meeting, PlayTerms
from kitgen.game.options import setting
from kitgen.game.words import half_points
from kitgen.stats.inputs import ReadOptions

if TYPE_CHECKING:
    from kitgen.league.replay import MeanRecord

AnyKit = Annotated[Path | None, typer.Argument(metavar="KIT", help="A kit's folder.", show_default=False)]
Home = Annotated[str | None, typer.Argument(metavar="HOME", help="The home team.", show_default=False)]
Away = Annotated[str | None, typer.Argument(metavar="AWAY", help="The visitors.", show_default=False)]
Runs = Annotated[int | None, typer.Option(metavar="N", help="How many to play.", show_default=False)]
LEADERS = 10


@dataclass(frozen=True)
class OtherTeams:
    """Where teams come from, if not from KIT."""

    away_kit: Path | None = setting(None, "The visitors' kit. The home kit's rules apply.", metavar="KIT")
    lesson: int | None = setting(None, "Play lesson 1 to 4, with no kit.", metavar="N")


@dataclass(frozen=True)
class Deal:
    """How one game's cards and rolls fall."""

    seed: int | None = setting(None, "The same seed gives the same game.")
    deck: str | None = setting(None, 'Stack the deck: "QS AD 7S". Alone, it is shared.')
    away_deck: str | None = setting(None, "Stack the visitors' own deck.")
    dice: str = setting("", 'Stack the die: "3 6 1".')


def _game(
    kit: Path | None, home: str | None, away: str | None, others: OtherTeams, terms: PlayTerms
) -> Meeting | int:
    """Return the meeting that the arguments name, or the number of a lesson."""
    if others.lesson is not None:
        unfit = [
            f"--{name}" for name, on in vars(terms).items() if on and name not in ("neutral", "one_deck")
        ]
        if kit or others.away_kit or unfit:
            extra = " ".join(unfit) or "the kit and teams"
            raise InputError(f"A lesson needs no kit. Leave out --lesson, or {extra}.")
        return others.lesson
    if kit is None or home is None or away is None:
        raise InputError(
            'Name a kit and two teams, as in: output/demo "Harbor City" "Granite Falls". Or use --lesson 1.'
        )
    return api.meeting(kit, home, away, away_kit=others.away_kit, **vars(terms))


def play(
    terms: PlayTerms,
    others: OtherTeams,
    deal: Deal,
    kit: AnyKit = None,
    home: Home = None,
    away: Away = None,
    interactive: Annotated[
        bool, typer.Option("-i", "--interactive", help="Coach the home team, a key a turn.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Play one game, turn by turn, and show its box score."""
    from kitgen.api.playing import start
    from kitgen.cli.play import basic
    from kitgen.cli.play import interactive as full
    from kitgen.model.basic.pages import basic_game_of
    from kitgen.model.meetings import compare_eras

    if interactive and as_json:
        raise InputError("A game at the terminal has no JSON. Leave out --interactive or --json.")
    if terms.on_pages and deal.dice:
        raise InputError("The basic game has no use for --dice. Leave that out.")
    game, seed = _game(kit, home, away, others, terms), deal.seed
    if seed is None:  # a new game each time, unless the cards are stacked
        seed = fresh_seed() if deal.deck is None else 0
    if isinstance(game, Meeting) and terms.on_pages:
        pages = basic_game_of(game)
        begun = api.start_basic(
            pages, seed=seed, deck=deal.deck, away_deck=deal.away_deck, one_deck=terms.one_deck
        )
        basic.play(begun, seed, interactive, as_json)
    else:
        full.play(game, start(game, **vars(deal) | {"seed": seed}), seed, interactive, as_json)
    if isinstance(game, Meeting) and (eras := compare_eras(game)):
        (say_aside if as_json else say)(f"\n{eras}")


def simulate(
    terms: PlayTerms,
    others: OtherTeams,
    kit: AnyKit = None,
    home: Home = None,
    away: Away = None,
    runs: Runs = None,
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="Also give the odds in a series of 3, 5 or 7.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many games between two teams."""
    from kitgen.sim.compiled import engine_notes

    game = _game(kit, home, away, others, terms)
    with progress_bar() as progress:
        found = api.simulate(game, runs, best_of=best_of, seed=seed, progress=progress)
    warn(engine_notes())
    if as_json:
        say_json(asdict(found))
        return
    columns = {
        f"{found.runs:,} games": list(found.teams),
        "Points": [f"{points:.1f}" for points in found.points],
        "In regulation": [f"{points:.1f}" for points in found.regulation_points],
        "Wins": [f"{found.home_wins:.1%}", f"{1 - found.home_wins:.1%}"],
    }
    if found.series_wins is not None:
        columns[f"Best of {best_of}"] = [f"{found.series_wins:.1%}", f"{1 - found.series_wins:.1%}"]
    say_table(list(columns), zip(*columns.values(), strict=True))
    unsure = 1.96 * (found.home_wins * (1 - found.home_wins) / found.runs) ** 0.5
    say(
        f"Wins are good to ± {unsure:.1%}. The margin's SD is {found.margin_sd:.1f}, "
        f"and {found.overtimes:.1%} went to overtime."
    )
    if best_of and best_of > 1 and terms.at_home and others.lesson is None:
        say(f"In the series, {found.teams[0]} is at home in {best_of // 2 + 1} of the {best_of} games.")
    if terms.handicap and not terms.short and any(found.start):
        say(f"The games started at {'–'.join(map(half_points, found.start))}.")
    if found.eras:
        say(f"\n{found.eras}")


def season(
    kit: KitFolder,
    reading: ReadOptions,
    schedule: Annotated[
        str | None, typer.Option(metavar="FILE", help="The games to play. Scores are not read.")
    ] = None,
    real: Annotated[
        bool, typer.Option("--real", help="Play the real schedule that the kit was built with.")
    ] = False,
    runs: Runs = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Replay a schedule into standings and leaders. By default it is a double round robin."""
    from kitgen.sim.compiled import engine_notes

    with progress_bar() as progress:
        found, notes = api.season(
            kit, schedule, runs, real=real, seed=seed, progress=progress, **vars(reading)
        )
    warn(notes + engine_notes())
    if as_json:
        say_json(asdict(found))
        return
    skipped = sum(game.home_pts is None for game in found.games)
    games = f"{len(found.games) - skipped:,}" + (f", with {skipped:,} more skipped" if skipped else "")
    say(f"Games: {games}. Seasons played: {found.runs:,}.")
    table = [_record(row) for row in found.standings]
    headings = ("Team", "Won", "Lost", "Share", "For", "Against", "Real record", "Share", "For", "Against")
    say_table(headings[: max(map(len, table))], table)
    for figure in ("points", *CREDITS):
        best = sorted(found.players, key=lambda each: -each.a_game(figure))
        rows = []
        for each in best[: LEADERS if figure == "points" else LEADERS // 2]:
            played, rate = each.a_game(figure), each.real_a_game[figure]
            rows.append((each.name, each.team, f"{played:.1f}", "-" if rate is None else f"{rate:.1f}"))
        say()
        say_table((f"{figure.title()} a team game", "Team", "Played", "Real"), rows, left=2)


def _record(row: "MeanRecord") -> list[str]:
    cells = [row.team, f"{row.wins:.1f}", f"{row.games - row.wins:.1f}", f"{row.wins / row.games:.3f}"]
    cells += [f"{row.points_for:.1f}", f"{row.points_against:.1f}"]
    if real := row.real:
        cells += [f"{real.wins}–{real.losses}", f"{real.share:.3f}"]
        cells += [f"{points / real.games:.1f}" for points in (real.points_for, real.points_against)]
    return cells
