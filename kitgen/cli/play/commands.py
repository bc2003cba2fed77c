"""`kitgen play`, `kitgen simulate` and `kitgen season`."""

from dataclasses import asdict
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
    say_json,
    say_table,
    warn,
)
from kitgen.cli.reading import Encoding
from kitgen.game.errors import InputError
from kitgen.game.figures import CREDITS
from kitgen.game.text.words import half_points

if TYPE_CHECKING:
    from kitgen.league.replay import MeanRecord

AnyKit = Annotated[Path | None, typer.Argument(metavar="KIT", help="A kit's folder.", show_default=False)]
Home = Annotated[str | None, typer.Argument(metavar="HOME", help="The home team.", show_default=False)]
Away = Annotated[str | None, typer.Argument(metavar="AWAY", help="The visitors.", show_default=False)]
LessonNumber = Annotated[
    int | None, typer.Option("--lesson", metavar="N", help="Play lesson 1 to 4, with no kit.")
]
AwayKit = Annotated[
    Path | None, typer.Option(metavar="KIT", help="The visitors' kit. The home kit's rules apply.")
]
Neutral = Annotated[bool, typer.Option("--neutral", help="No home cards.")]
Short = Annotated[bool, typer.Option("--short", help="The last two stretches, from the expected score.")]
Plain = Annotated[bool, typer.Option("--plain", help="Faces 1 to 5 are the positions, and 6 is the focus.")]
OneDeck = Annotated[bool, typer.Option("--one-deck", help="Share one deck.")]
Handicap = Annotated[
    bool, typer.Option("--handicap", help="A neutral court, and a head start for the weaker team.")
]
Basic = Annotated[bool, typer.Option("--basic", help="The pages that `kitgen basic` prints.")]
Kids = Annotated[bool, typer.Option("--kids", help="The basic game's pages for children.")]
Runs = Annotated[int | None, typer.Option(metavar="N", help="How many to play.", show_default=False)]
LEADERS = 10


def _game(
    kit: Path | None,
    home: str | None,
    away: str | None,
    lesson: int | None,
    away_kit: Path | None,
    **terms: bool,
) -> "api.Meeting | int":
    if lesson is not None:
        extras = [
            f"--{name.replace('_', '-')}"
            for name, on in terms.items()
            if on and name not in ("neutral", "one_deck")
        ]
        if kit or away_kit or extras:
            raise InputError(
                f"A lesson needs no kit. Leave out --lesson, or {' '.join(extras) or 'the kit and teams'}."
            )
        return lesson
    if kit is None or home is None or away is None:
        raise InputError(
            'Name a kit and two teams, as in: output/demo "Harbor City" "Granite Falls". Or use --lesson 1.'
        )
    return api.meeting(kit, home, away, away_kit=away_kit, **terms)


def play(
    kit: AnyKit = None,
    home: Home = None,
    away: Away = None,
    lesson: LessonNumber = None,
    interactive: Annotated[
        bool, typer.Option("-i", "--interactive", help="Coach the home team, a key a turn.")
    ] = False,
    deck: Annotated[str | None, typer.Option(help='Stack the deck: "QS AD 7S". Alone, it is shared.')] = None,
    away_deck: Annotated[str | None, typer.Option(help="Stack the visitors' own deck.")] = None,
    dice: Annotated[str, typer.Option(help='Stack the die: "3 6 1".', show_default=False)] = "",
    away_kit: AwayKit = None,
    neutral: Neutral = False,
    short: Short = False,
    plain: Plain = False,
    one_deck: OneDeck = False,
    handicap: Handicap = False,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same game.")] = None,
    as_json: AsJson = False,
    basic: Basic = False,
    kids: Kids = False,
) -> None:
    """Play one game, turn by turn, and show its box score."""
    from kitgen.api import playing
    from kitgen.cli.play import basic as basic_play
    from kitgen.cli.play import interactive as scoreboard
    from kitgen.cli.play.interactive import coach

    if interactive and as_json:
        raise InputError("A game at the terminal has no JSON. Leave out --interactive or --json.")
    terms = {"neutral": neutral, "short": short, "plain": plain, "one_deck": one_deck, "handicap": handicap}
    if seed is None:  # a new game each time, unless the cards are stacked
        seed = fresh_seed() if deck is None else 0
    if basic or kids:
        pages = basic_play.pages(kit, home, away, away_kit, kids=kids, lesson=lesson, dice=dice, **terms)
        begun = api.start_basic(pages, seed=seed, deck=deck, away_deck=away_deck, one_deck=one_deck)
        basic_play.play(begun, seed, interactive, as_json)
        return
    game = _game(kit, home, away, lesson, away_kit, **terms)
    match = playing.start(game, seed=seed, deck=deck, away_deck=away_deck, dice=dice)
    if as_json:
        match.play()
        say_json(scoreboard.match_json(match) | {"box_score": playing.box(game, match, seed), "seed": seed})
        return
    if interactive:
        coach(game, match, seed)
    else:
        scoreboard.show_rest(match)
    scoreboard.show_box(match, playing.box(game, match, seed))
    scoreboard.show_result(match, seed)


def simulate(
    kit: AnyKit = None,
    home: Home = None,
    away: Away = None,
    lesson: LessonNumber = None,
    runs: Runs = None,
    away_kit: AwayKit = None,
    neutral: Neutral = False,
    short: Short = False,
    plain: Plain = False,
    one_deck: OneDeck = False,
    handicap: Handicap = False,
    seed: Seed = 0,
    as_json: AsJson = False,
    basic: Basic = False,
    kids: Kids = False,
) -> None:
    """Play many games between two teams."""
    from kitgen.cli.play import basic as basic_play
    from kitgen.sim.compiled import engine_notes

    terms = {"neutral": neutral, "short": short, "plain": plain, "one_deck": one_deck, "handicap": handicap}
    with progress_bar() as progress:
        if basic or kids:
            pages = basic_play.pages(kit, home, away, away_kit, kids=kids, lesson=lesson, **terms)
            found = api.simulate_basic(pages, runs, seed=seed, one_deck=one_deck, progress=progress)
        else:
            game = _game(kit, home, away, lesson, away_kit, **terms)
            found = api.simulate(game, runs, seed=seed, progress=progress)
    warn(engine_notes())
    if as_json:
        say_json(asdict(found))
        return
    columns = (found.teams, found.points, found.regulation_points, (found.home_wins, 1 - found.home_wins))
    rows = [
        (team, f"{points:.1f}", f"{early:.1f}", f"{wins:.1%}")
        for team, points, early, wins in zip(*columns, strict=True)
    ]
    say_table((f"{found.runs:,} games", "Points", "In regulation", "Wins"), rows)
    unsure = 1.96 * (found.home_wins * (1 - found.home_wins) / found.runs) ** 0.5
    say(
        f"Wins are good to ± {unsure:.1%}. The margin's SD is {found.margin_sd:.1f}, "
        f"and {found.overtimes:.1%} went to overtime."
    )
    if any(found.start):
        say(f"The games started at {'–'.join(map(half_points, found.start))}.")


def season(
    kit: KitFolder,
    schedule: Annotated[
        str | None, typer.Option(metavar="FILE", help="The games to play. Scores are not read.")
    ] = None,
    real: Annotated[
        bool, typer.Option("--real", help="Play the real schedule that the kit was built with.")
    ] = False,
    runs: Runs = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Replay a schedule into standings and leaders. By default it is a double round robin."""
    from kitgen.sim.compiled import engine_notes

    with progress_bar() as progress:
        found, notes = api.season(
            kit, schedule, runs, real=real, encoding=encoding, seed=seed, progress=progress
        )
    warn(notes + engine_notes())
    if as_json:
        say_json(
            {
                "runs": found.runs,
                "games": [vars(game) for game in found.games],
                "standings": [asdict(row) for row in found.standings],
                "players": [vars(player) for player in found.players],
            }
        )
        return
    skipped = sum(game.home_pts is None for game in found.games)
    say(
        f"Games: {len(found.games) - skipped:,}. Seasons played: {found.runs:,}."
        + (f" Skipped: {skipped:,}." if skipped else "")
    )
    header = ("Team", "Won", "Lost", "Share", "For", "Against", "Real record", "Share", "For", "Against")
    width = len(header) if any(row.real for row in found.standings) else header.index("Real record")
    say_table(header[:width], [_record(row)[:width] for row in found.standings])
    for figure in ("points", *CREDITS):
        best = sorted(found.players, key=lambda each: -each.a_game(figure))
        leaders = [
            (
                each.name,
                each.team,
                f"{each.a_game(figure):.1f}",
                "-" if real_rate is None else f"{real_rate:.1f}",
            )
            for each in best[: LEADERS if figure == "points" else LEADERS // 2]
            for real_rate in [each.real_a_game[figure]]
        ]
        say()
        say_table((f"{figure.title()} a team game", "Team", "Played", "Real"), leaders, left=2)
    if found.healthy:
        say(
            "\nWhere a team is planned with everyone fit, a real figure is for a game that the player played."
        )


def _record(row: "MeanRecord") -> tuple[str, ...]:
    lost, share = row.games - row.wins, row.wins / row.games
    points = (f"{each:.1f}" for each in (row.points_for, row.points_against))
    played = (row.team, f"{row.wins:.1f}", f"{lost:.1f}", f"{share:.3f}", *points)
    if not (real := row.real):
        return played + ("-",) * 4
    points = (f"{each / real.games:.1f}" for each in (real.points_for, real.points_against))
    return (*played, f"{real.wins}–{real.losses}", f"{real.share:.3f}", *points)
