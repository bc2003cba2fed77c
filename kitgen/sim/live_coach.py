"""A person's choices during a game."""

from kitgen.game.errors import InputError
from kitgen.game.rules import TEAM_SPARES
from kitgen.game.team import Team
from kitgen.sim.engine import coach, state
from kitgen.sim.match import Match


class LiveCoach:
    """One side's choices, each refused with its reason if the rules do not allow it now."""

    def __init__(self, match: Match, side: int, team: Team | None = None) -> None:
        self._match, self._at, self._team = match, side, team
        self._side = match.game.sides[side]
        self._planned_shooter = self._side.shooter

    def move_focus(self, position: int) -> None:
        turns = self._match.turns
        if not self._match.game.rules.rolls_die:
            raise InputError("There is no die, and so no focus player, before lesson 4.")
        if turns and turns[-1].keeps_ball:
            raise InputError("Face 6 moves only when the ball changes hands.")
        if not coach.may_take_focus(self._side, position - 1):
            name = self._match.on_floor(self._at)[position - 1]
            raise InputError(f"{name} has no touch left, or the team has used its {TEAM_SPARES} spares.")
        coach.move_focus(self._side, position - 1)
        if self._team is None:  # a lesson has no plan to put the focus back
            self._side.dice = [list(self._side.faces) for _ in self._side.dice]

    def may_substitute(self) -> Team:
        if self._team is None:
            raise InputError("In the lessons all players are alike, so there is no need to substitute.")
        if self._match.turns and not self._match.turns[-1].ends_stretch:
            raise InputError("Substitutes come in between stretches.")
        return self._team

    def choices(self, position: int) -> list[str]:
        """Who may come in at this position now."""
        team, names = self.may_substitute(), self._match.squads[self._at]
        free = [name for number, name in enumerate(names) if self._may_play(team, number, position)]
        if not free:
            raise InputError("Nobody on the bench has the position, a stretch and the touches to spare.")
        return free

    def substitute(self, position: int, name: str) -> None:
        """Send a player in for this stretch. He inherits the die faces, and they count as his touches."""
        if name not in (choices := self.choices(position)):
            raise InputError(f"{name} cannot come in there. Choose from {', '.join(choices)}.")
        side, row = self._side, coach.plan_row(self._match.game)
        number, faces = self._match.squads[self._at].index(name), side.dice[row].count(position - 1)
        side.unplanned_touches[side.lineups[row][position - 1]] += faces
        side.unplanned_touches[number] -= faces
        side.floor[position - 1] = side.lineups[row][position - 1] = number

    def _may_play(self, team: Team, number: int, position: int) -> bool:
        side, game = self._side, self._match.game
        player = team.player(self._match.squads[self._at][number])
        faces = side.dice[coach.plan_row(game)].count(position - 1)
        return (
            number not in side.floor
            and side.personal_fouls[number] < game.rules.foul_out
            and position in player.positions
            and sum(number in lineup for lineup in side.lineups) < player.stretches
            and (not faces or coach.can_afford(side, number, faces))
        )

    def call_three(self, position: int) -> None:
        self._may_order(with_ball=True)
        self._side.order, self._side.shooter = state.CALL_THREE, position - 1

    def give_foul(self) -> None:
        self._may_order(with_ball=False)
        self._side.order = state.GIVE_FOUL

    def play_on(self) -> None:
        self._side.order = state.PLAY_ON

    def follow_plan(self) -> None:
        """Take back an end-game order, which otherwise stands."""
        self._side.order, self._side.shooter = state.BY_THE_PLAN, self._planned_shooter

    def _may_order(self, with_ball: bool) -> None:
        game = self._match.game
        if not coach.in_end_game(game) or self._side.score >= game.sides[1 - self._at].score:
            raise InputError("Only a trailing coach may do that, in the last bits of a full game.")
        if (game.ball == self._at) != with_ball:
            raise InputError("You need the ball for that." if with_ball else "You cannot foul with the ball.")
