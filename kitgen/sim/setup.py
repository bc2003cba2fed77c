"""Turn cards, sheets and rules into the engine's state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from kitgen.game.card import Card, Defense
from kitgen.game.deck import DECK_SIZE, free_throw_misses
from kitgen.game.figures import CreditChart
from kitgen.game.lessons import LESSON_RULES, Lesson
from kitgen.game.meeting import Strip
from kitgen.game.rules import END_GAME_BITS, POSITIONS, SHORT_GAME_STRETCHES, STRETCHES, Rules
from kitgen.game.soundness import LARGEST_SQUAD
from kitgen.game.team import Player, Team
from kitgen.sim.engine.state import NEVER, NONE, HouseRules, Side

PLAIN_FACES = list(range(POSITIONS))


@dataclass(frozen=True)
class Variant:
    """The printed ways to play a full game other than the usual one."""

    short: bool = False  # only the last two stretches
    plain: bool = False  # faces 1 to 5 are the positions, and 6 is the focus
    shared_deck: bool = False
    strips: Sequence[Strip] = ()  # each team's starting scores in a short game, in the order seated


USUAL = Variant()


@dataclass(frozen=True)
class Seating:
    """Rules and sides as the engine takes them, with the names of each side and of its players."""

    rules: HouseRules
    sides: list[Side]
    teams: Sequence[str]
    squads: Sequence[Sequence[str]]


def seat_teams(
    rules: Rules, teams: Sequence[Team], variant: Variant = USUAL, charts: Sequence[CreditChart] = ()
) -> Seating:
    """Seat teams for the full game. With a chart each, rebounds, assists, steals and blocks are counted."""
    house, sides = _house_rules(rules, variant), [_team_side(team, rules, variant) for team in teams]
    for side, strip in zip(sides, variant.strips, strict=False):
        side.strip, house.flips_for_start = list(strip), True
    for side, chart in zip(sides, charts, strict=False):
        side.credits, house.gives_credits = [list(chain(*vars(row).values())) for row in chart], True
    squads = [[player.name for player in squad(team)] for team in teams]
    return Seating(house, sides, [team.short_title for team in teams], squads)


def _house_rules(rules: Rules, variant: Variant) -> HouseRules:
    return HouseRules(
        end_game_bits=END_GAME_BITS,
        period_stretches=rules.period_stretches,
        shuffle_before=[number in rules.shuffle_before for number in range(1, STRETCHES + 1)],
        one_and_one_from=rules.one_and_one_from or NEVER,
        two_shots_from=rules.two_shots_from,
        overtime_two_shots_from=rules.overtime_two_shots_from or NONE,
        foul_out=rules.foul_out or NEVER,
        foul_trouble=rules.foul_trouble or NEVER,
        shared_deck=variant.shared_deck,
        first_stretch=STRETCHES - SHORT_GAME_STRETCHES if variant.short else 0,
        first_team_fouls=rules.short_game_fouls if variant.short else 0,
    )


def seat_lesson(lesson: Lesson) -> Seating:
    """Seat two teams of standard players, with the point guard as focus and a bench that never runs out."""
    rules = _house_rules(LESSON_RULES, Variant(shared_deck=True))
    rules.counts_bits, rules.rolls_die, rules.end_game_bits = lesson.counts_bits, lesson.rolls_die, 0
    rules.foul_trouble = NEVER
    if not lesson.rolls_die:
        rules.foul_out = NEVER
    first_share = lesson.stretch_length // 2
    sides = [
        Side(
            squad=LARGEST_SQUAD,
            ladder=[bytes(lesson.table)] * LARGEST_SQUAD,
            claimed=[bytes(DECK_SIZE)] * LARGEST_SQUAD,
            free_throw_good=[_good(lesson.free_throw_misses)] * LARGEST_SQUAD,
            pace=share,
            overtime_pace=share,
            lineups=[PLAIN_FACES] * STRETCHES,
            dice=[[*PLAIN_FACES, 0]] * STRETCHES,
            substitutes=[list(range(LARGEST_SQUAD))] * POSITIONS,
            unplanned_touches=[NEVER] * LARGEST_SQUAD,
        )
        for share in (first_share, lesson.stretch_length - first_share)
    ]
    names = [f"No. {number}" if lesson.rolls_die else "" for number in range(1, LARGEST_SQUAD + 1)]
    return Seating(rules, sides, ("Home", "Visitors"), (names, names))


def squad(team: Team) -> tuple[Player, ...]:
    """Return the players whom the engine numbers: the roster, less the end of a very long bench."""
    named = team.plan.names()
    unnamed = [player.name for player in team.players if player.name not in named]
    in_uniform = named.union(unnamed[: LARGEST_SQUAD - len(named)])
    return tuple(player for player in team.players if player.name in in_uniform)


def cards_side(players: tuple[Player, ...]) -> Side:
    """Make a side with cards and no team sheet."""
    ladders = [_ladders(player.card) for player in players]
    claims = [_claims(player.defense) for player in players]
    return Side(
        squad=len(players),
        ladder=[usual for usual, _ in ladders],
        called_ladder=[called for _, called in ladders],
        claimed=[claimed for claimed, _ in claims],
        claim=[result for _, result in claims],
        free_throw_good=[_good(free_throw_misses(player.free_throw)) for player in players],
    )


def _team_side(team: Team, rules: Rules, variant: Variant) -> Side:
    players, plan = squad(team), team.plan
    number = {player.name: at for at, player in enumerate(players)}
    side = cards_side(players)
    side.pace, side.overtime_pace = team.pace, rules.overtime_pace(team.pace)
    side.lineups = [[number[name] for name in row.lineup] for row in plan.stretches]
    side.dice = [[position - 1 for position in row.die] for row in plan.stretches]
    if variant.plain:
        side.dice = [[*PLAIN_FACES, faces[-1]] for faces in side.dice]
    side.home_cards = [row.home_cards for row in plan.stretches]
    side.teamwork = [row.teamwork for row in plan.stretches]
    side.substitutes = [
        list(dict.fromkeys([*(number[name] for name in names), *range(LARGEST_SQUAD)]))
        for names in plan.substitutes
    ]
    orders = plan.end_game
    side.shooter = NONE if orders.shooter is None else orders.shooter - 1
    side.three_behind, side.foul_behind = list(orders.three_behind), list(orders.foul_behind)
    side.foul_bits = list(orders.foul_bits)
    side.unplanned_touches = [NEVER if variant.plain else 1] * LARGEST_SQUAD
    return side


@lru_cache(maxsize=1 << 14)
def _ladders(card: Card) -> tuple[bytes, bytes]:
    return bytes(card.ladder()), bytes(card.called_ladder())


@lru_cache(maxsize=1 << 11)
def _claims(defense: Defense) -> tuple[bytes, bytes]:
    claims, deck = defense.claims(), range(DECK_SIZE)
    return bytes(card in claims for card in deck), bytes(claims.get(card, 0) for card in deck)


@lru_cache(maxsize=1 << 6)
def _good(misses: tuple[int, ...]) -> bytes:
    return bytes(card not in misses for card in range(DECK_SIZE))
