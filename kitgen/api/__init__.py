"""The calls that a Python user, the command line and the studio share, and the values that they return.

`reading` and `previewing` look at people's files, and `fitting` makes a kit of them. `building` and
`balancing` write its folder, with `background_drawing`. A kit then goes to `checking`, `editing`, `rosters/`,
`printing` and `playing`, to the `basic` game, or on to `quick` results, `leagues` and a `dynasty`.

The imports below are the one list of what is exported. Each is loaded when it is first used, so that
checking a kit does not wait for pandas or the printer.
"""

# mypy: implicit-reexport
# ruff: noqa: F401

import ast
from importlib import import_module, resources
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kitgen.api.balancing import balance, compare, export_grades
    from kitgen.api.basic import (
        PrintedBasic,
        PrintedTeamPages,
        basic_files,
        basic_game,
        print_basic,
        print_team_pages,
        simulate_basic,
        start_basic,
    )
    from kitgen.api.building import Built, build, demo, publish
    from kitgen.api.checking import check
    from kitgen.api.dynasty import DynastyRun, run_dynasty
    from kitgen.api.editing import set_grades, set_house, set_ranges, set_title
    from kitgen.api.leagues import (
        Change,
        State,
        enter_game,
        league_games,
        league_leaders,
        league_odds,
        league_state,
        new_league,
        open_league,
        play_rounds,
        print_blank_bracket,
        print_league,
    )
    from kitgen.api.options import FitOptions, PublishOptions
    from kitgen.api.playing import Meeting, Simulation, meeting, play, season, simulate
    from kitgen.api.printing import LookOptions, Printed, card_png, print_kit
    from kitgen.api.quick import QuickGames, print_chart, quick_games, rate
    from kitgen.api.reading import init, inspect
    from kitgen.api.rosters.changes import (
        add_player,
        bring_back,
        move,
        plan_team,
        remove_player,
        set_player,
        set_team,
        sit,
        trade,
    )
    from kitgen.api.rosters.combining import combine
    from kitgen.api.rosters.saving import RosterChange, changes_made, undo_change
    from kitgen.check.compare import Comparison
    from kitgen.check.report import Finding, Report
    from kitgen.game.basic import BasicGame, TeamPage
    from kitgen.game.card import Card, Defense, Outcome
    from kitgen.game.errors import InputError
    from kitgen.game.kit import Kit
    from kitgen.game.league import League
    from kitgen.game.line import Grades, Line
    from kitgen.game.rules import Rules
    from kitgen.game.team import EndGame, GamePlan, Player, Stretch, Team
    from kitgen.gift import GiftOptions, Gifts, make_gifts, public_gift, roster_gifts
    from kitgen.league.fixtures import Fixture, Leader, Odds
    from kitgen.league.options import DynastyOptions, LeagueOptions
    from kitgen.league.quick_ratings import Rated
    from kitgen.league.replay import ReplayedSeason
    from kitgen.model.strength.effect import Effect
    from kitgen.render.order import PrintOptions
    from kitgen.sim.basic.match import BasicMatch
    from kitgen.sim.match import Match
    from kitgen.stats.inputs import ReadOptions
    from kitgen.stats.players.reader import Reading
    from kitgen.store.kit_file import load_kit

_HOMES = {
    name.name: str(line.module)
    for line in ast.walk(ast.parse(resources.files(__name__).joinpath("__init__.py").read_bytes()))
    if isinstance(line, ast.ImportFrom) and str(line.module).startswith("kitgen.")
    for name in line.names
}


def __dir__() -> list[str]:
    return sorted(_HOMES)


if not TYPE_CHECKING:  # a type checker would take any misspelled name for one of these
    __all__ = __dir__()

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
