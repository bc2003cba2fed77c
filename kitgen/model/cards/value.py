"""What a card is worth, in points a game, beside an average one."""

from dataclasses import dataclass, replace
from statistics import fmean

from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.odds import exact_output
from kitgen.game.rules import BASELINE_MINUTES, FACES, POSITIONS, STRETCHES
from kitgen.game.team import Player
from kitgen.model.cards.claims import points_a_turn
from kitgen.model.players.profile import average, ratio
from kitgen.model.players.ratings import rating_of

BITS_A_TURN = 1.75
REBOUND_CREDIT = 0.5  # the rest of an offensive rebound would have gone to a teammate


@dataclass(frozen=True)
class Yardstick:
    """The kit's average game."""

    kit: Kit
    turns: float  # a team
    points_a_possession: float
    rebound_share: float

    @classmethod
    def of(cls, kit: Kit) -> "Yardstick":
        usual = average(kit.baseline)
        share = min(ratio(usual.offensive_rebounds, usual.output.misses), 0.6)
        points_a_possession = ratio(usual.points, usual.plays - share * usual.output.misses)
        turns = fmean(team.pace for team in kit.teams) * STRETCHES / BITS_A_TURN
        return cls(kit, turns, points_a_possession, share)

    @property
    def turns_a_touch(self) -> float:
        return self.turns / (STRETCHES * FACES)

    def a_touch(self, player: Player, own_rebounds: bool = True) -> float:
        """Points a game from one of his touches, net of the possessions that it uses."""
        card, bonus = player.card, self.kit.bonus
        turn = exact_output(card, player.free_throw, bonus)
        if not own_rebounds:
            turn = replace(turn, rebounds=self.rebound_share * turn.misses)
        ball_kept = turn.rebounds + card.foul / DECK_SIZE * bonus.unshot
        return self.turns_a_touch * (turn.points - self.points_a_possession * (1 - ball_kept))

    def a_stretch(self, player: Player) -> float:
        """Points a game that his claims save in one stretch."""
        return -self.turns / (STRETCHES * POSITIONS) * points_a_turn(player.defense)

    def rebounding(self, player: Player) -> float:
        """Points a game that his offensive rebounding adds to his teammates' cards in one stretch."""
        kit = self.kit
        own, usual = rating_of(kit, player).topped_up, average(kit.baseline)
        extra = ratio(own.offensive_rebounds, own.minutes) - usual.offensive_rebounds / BASELINE_MINUTES
        return REBOUND_CREDIT * extra * kit.rules.minutes / STRETCHES * self.points_a_possession

    def draft_value(self, player: Player) -> float:
        """To a tenth. On a new team his rebound run changes, so he is credited with his own rebounding."""
        touches = max(player.touches - 1, 1)
        on_floor = player.stretches * (self.a_stretch(player) + self.rebounding(player))
        return round(touches * self.a_touch(player, own_rebounds=False) + on_floor, 1) + 0.0
