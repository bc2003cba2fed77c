"""Players, game plans and teams."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from kitgen.game.card import Card, Defense, Outcome
from kitgen.game.deck import DECK_SIZE, GOOD_TEAMWORK, HOME_CARDS, POOR_TEAMWORK
from kitgen.game.errors import BrokenRule, InputError
from kitgen.game.line import Grades, Line
from kitgen.game.naming import meant
from kitgen.game.rules import END_GAME_BITS, FACES, POSITIONS, STRETCHES
from kitgen.game.words import listed

MOST_PACE = 40  # so that the longest stretch fits on the score sheet
Rotation = Literal["season", "full-strength", "playoff"]


def _check_positions(name: str, positions: tuple[int, ...]) -> None:
    if not positions or not all(1 <= position <= POSITIONS for position in positions):
        raise BrokenRule(f'"{name}" is {list(positions)}. Use position numbers, 1 to {POSITIONS}.')


@dataclass(frozen=True, kw_only=True)
class Player:
    name: str
    number: str = ""
    position: str = ""  # as the file gave it
    positions: tuple[int, ...] = (1, 2, 3, 4, 5)  # where a coach may play him, his own first
    covers: tuple[int, ...] = ()  # other positions, which the plan gives him and his card does not print
    card: Card
    free_throw: int  # how many of the 52 cards are good
    defense: Defense = Defense()
    stretches: int = STRETCHES  # the most that a plan may give him
    touches: int = STRETCHES  # the most die faces, summed over the stretches
    source: Line = Line()
    left_for: str = ""  # if he was traded away, the team with which he finished the season
    projected: bool = False  # his line comes from a dynasty's off-season, not from real games
    grades: Grades | None = None  # typed grades, which stand in for his source line
    schedule_correction: float = 0.0  # points per 100 plays, added to his target
    era: str = ""  # in a kit of several seasons, the one that his card comes from
    minutes: float | None = None  # a game, if they were set by hand
    house: bool = False  # changed on purpose: the check does not hold his card to his line
    by_hand: tuple[str, ...] = ()  # the grades and ranges that were set one by one since the build
    season: str | None = None  # the year of a line that was added to the kit; blank if nobody knows it

    @property
    def has_real_line(self) -> bool:
        return self.grades is None and not self.projected

    def among(self, players: Iterable["Player"]) -> "Player | None":
        """The same player, if he is one of these. A namesake, or he with another team, has another line."""
        wanted = (self.name, self.source, self.era)
        return next((each for each in players if (each.name, each.source, each.era) == wanted), None)

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BrokenRule('"name" is blank. Give the player a name.')
        if not 0 <= self.free_throw <= DECK_SIZE:
            raise BrokenRule(f'"free_throw" is {self.free_throw}. Make it 0 to {DECK_SIZE}.')
        if self.stretches < 0 or self.touches < 0:
            raise BrokenRule('"stretches" and "touches" must be 0 or more.')
        _check_positions("positions", self.positions)


@dataclass(frozen=True)
class Stretch:
    """One row of a game plan."""

    lineup: tuple[str, ...]  # the five on the floor, point guard first
    die: tuple[int, ...]  # the position that each face reads; the last is the focus
    home_cards: int = 0  # how many of the home cards are +2 when this team is at home
    teamwork: int = 0  # how many teamwork cards are +2, or below 0 how many miss, at home or away

    def __post_init__(self) -> None:
        if len(self.lineup) != POSITIONS:
            raise BrokenRule(f'"lineup" has {len(self.lineup)} names. Give {POSITIONS}, point guard first.')
        if len(self.die) != FACES:
            raise BrokenRule(f'"die" has {len(self.die)} faces. Give a position for each of {FACES}.')
        _check_positions("die", self.die)
        if not 0 <= self.home_cards <= len(HOME_CARDS):
            raise BrokenRule(f'"home_cards" is {self.home_cards}. Make it 0 to {len(HOME_CARDS)}.')
        if abs(self.teamwork) > (most := len(GOOD_TEAMWORK)):
            raise BrokenRule(f'"teamwork" is {self.teamwork}. Make it {-most} to {most}.')

    @property
    def teamwork_cards(self) -> dict[int, Outcome]:
        """The playing cards that make up for a changed roster in this row, and the result of each."""
        if self.teamwork < 0:
            return dict.fromkeys(POOR_TEAMWORK[: -self.teamwork], Outcome.MISS)
        return dict.fromkeys(GOOD_TEAMWORK[: self.teamwork], Outcome.TWO)


@dataclass(frozen=True)
class EndGame:
    """The solitaire coach's orders for the last bits. Each range is of points behind, ends included."""

    shooter: int | None = None  # the position that takes a called three; None never calls one
    three_behind: tuple[int, int] = (0, 0)
    foul_behind: tuple[int, int] = (0, 0)  # and only if the foul would be shot
    foul_bits: tuple[int, int] = (0, 0)  # bits left

    def __post_init__(self) -> None:
        if self.shooter is not None:
            _check_positions("shooter", (self.shooter,))
        for name, most in (("three_behind", 999), ("foul_behind", 999), ("foul_bits", END_GAME_BITS)):
            low, high = getattr(self, name)
            if not 0 <= low <= high <= most:
                raise BrokenRule(f'"{name}" is [{low}, {high}]. Give a low and a high end, 0 to {most}.')


@dataclass(frozen=True)
class GamePlan:
    """The solitaire coach. Overtime plays the last stretch's row.

    A player who has fouled out gives way to the first of his position's substitutes who is free,
    or else to the first free player on the roster. If nobody is free he plays on.
    """

    stretches: tuple[Stretch, ...]
    substitutes: tuple[tuple[str, ...], ...]  # for each position, in order
    end_game: EndGame = EndGame()

    def __post_init__(self) -> None:
        if len(self.stretches) != STRETCHES:
            raise BrokenRule(f'"stretches" has {len(self.stretches)} rows. Give {STRETCHES}.')
        if len(self.substitutes) != POSITIONS:
            raise BrokenRule(f'"substitutes" needs a list of names for each of {POSITIONS} positions.')

    def names(self) -> set[str]:
        """Everyone who is in a lineup or is a substitute."""
        return set[str]().union(*(row.lineup for row in self.stretches), *self.substitutes)

    def time_on_floor(self) -> Counter[str]:
        """How many stretches each player is given."""
        return Counter(name for row in self.stretches for name in row.lineup)

    def touches(self) -> Counter[str]:
        """How many die faces each player is given."""
        return Counter(row.lineup[position - 1] for row in self.stretches for position in row.die)

    def renamed(self, heirs: Mapping[str, str]) -> "GamePlan":
        """The same plan, with each key's place taken by its value."""

        def swapped(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(heirs.get(name, name) for name in names)

        stretches = tuple(replace(row, lineup=swapped(row.lineup)) for row in self.stretches)
        return replace(self, stretches=stretches, substitutes=tuple(map(swapped, self.substitutes)))

    def stretches_of(self, name: str) -> int:
        return self.time_on_floor()[name]

    def touches_of(self, name: str) -> int:
        return self.touches()[name]


@dataclass(frozen=True, kw_only=True)
class Team:
    name: str  # as the players file spells it
    full_name: str = ""
    short_name: str = ""  # printed in place of `name`, once the team has been renamed
    other_names: tuple[str, ...] = ()  # that it answers to, such as a nickname
    color: str = ""  # #rrggbb; the theme chooses one if blank
    second_color: str = ""  # for trim; it may be white
    season: str = ""  # the year in which its season ended, if that is known
    pace: int  # this team's share of a stretch, in bits
    defense_estimated: bool = False  # no results or points allowed stood behind the claims
    points_allowed: float | None = None  # a game, in the real season
    generated: bool = False  # no real season stands behind it: an average opponent, or a dealt team
    players: tuple[Player, ...]
    plan: GamePlan
    rotation: Rotation = "season"  # how the plan shares out the game
    season_plan: GamePlan | None = None  # the one that replays its season, if `plan` is of another kind
    plan_digest: str = ""  # of `plan` as kitgen wrote it, to tell whether it was edited by hand
    sitting: tuple[Player, ...] = ()  # those who are out for now, and take no part in anything
    original: "Team | None" = None  # as it was before its roster was changed
    depleted: bool = False  # one of its season's players was removed from the kit, and is forgotten

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise BrokenRule('"name" is blank. Give the team a name.')
        if not 1 <= self.pace <= MOST_PACE:
            raise BrokenRule(f'"pace" is {self.pace}. Make it 1 to {MOST_PACE} bits.')
        for name, color in (("color", self.color), ("second_color", self.second_color)):
            if color and not re.fullmatch("#[0-9a-fA-F]{6}", color):
                raise BrokenRule(f'"{name}" is "{color}". Write it like "#1d428a", or leave it blank.')

    @property
    def title(self) -> str:
        return self.full_name or self.name

    @property
    def short_title(self) -> str:
        """What is printed where the title has no room."""
        return self.short_name or self.name

    @property
    def changed(self) -> bool:
        """Whether its roster, or somebody's minutes, are other than in its season."""
        return self.depleted or self.original is not None

    @property
    def has_edited_plan(self) -> bool:
        """Whether the plan may differ from what `as_planned` noted."""
        return self.plan_digest != self._digest()

    def as_planned(self) -> "Team":
        """The same team, with a note of its plan as it now stands."""
        return replace(self, plan_digest=self._digest())

    def _digest(self) -> str:
        """By places on the roster, so that a player's new name is no new plan."""
        places = {player.name: str(at) for at, player in enumerate(self.players)}
        plan = self.plan.renamed(places)
        rows = [(row.lineup, row.die) for row in plan.stretches]
        return hashlib.sha256(repr((rows, plan.substitutes)).encode()).hexdigest()[:12]

    def has_left(self, player: Player) -> bool:
        """Whether the plan leaves him out because he finished the season with another team."""
        stayers = sum(not each.left_for for each in self.players)
        return bool(player.left_for) and self.rotation != "season" and stayers >= POSITIONS

    @property
    def everyone(self) -> tuple[Player, ...]:
        return self.players + self.sitting

    @property
    def plan_note(self) -> str:
        """What kind of plan this is, for whoever reads its sheet."""
        kinds = {
            "season": "at its season's average",
            "full-strength": "at full strength",
            "playoff": "with a short playoff rotation",
        }
        absent = [player.name for player in self.sitting]
        if len(absent) > 2:
            return f"Planned {kinds[self.rotation]}, with {len(absent)} players out"
        changed = ", with a changed roster" if self.changed else ""
        return f"Planned {kinds[self.rotation]}" + (f", without {listed(absent)}" if absent else changed)

    def lineups(self) -> list[list[Player]]:
        """Who is on the floor, as [stretch][position]."""
        players = {player.name: player for player in self.players}
        return [[players[name] for name in row.lineup] for row in self.plan.stretches]

    def member(self, name: str) -> Player:
        """Find anyone on the team, playing or sitting out, by his name or by a part that only he has."""
        everyone = self.everyone
        return everyone[meant(name, [(each.name,) for each in everyone], self.title, "player")]

    def player(self, name: str) -> Player:
        """As `member`, but he must not be sitting out."""
        found = self.member(name)
        if found in self.sitting:
            raise InputError(f"{found.name} is sitting out for {self.title}. Bring this player back first.")
        return found
