"""What the API exports from the packages below it: mostly the values that its calls take and return."""

# mypy: implicit-reexport
# ruff: noqa: F401

from kitgen.check.report import Finding, Report
from kitgen.game.basic import BasicGame, TeamPage
from kitgen.game.card import Card, Defense, Outcome
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.league import League
from kitgen.game.line import Grades, Line
from kitgen.game.meeting import Meeting
from kitgen.game.rules import Rules
from kitgen.game.team import EndGame, GamePlan, Player, Stretch, Team
from kitgen.gift import GiftOptions, Gifts, make_gifts, public_gift, roster_gifts
from kitgen.league.fixtures import Fixture, Leader, Odds
from kitgen.league.options import DynastyOptions, LeagueOptions
from kitgen.league.quick_ratings import Rated
from kitgen.league.replay import ReplayedSeason
from kitgen.model.team_strength import Effect
from kitgen.render.order import LookOptions, PrintOptions
from kitgen.sim.basic import BasicMatch
from kitgen.sim.match import Match
from kitgen.stats.inputs import ReadOptions
from kitgen.stats.log import Reading
from kitgen.store.kit_file import load_kit
