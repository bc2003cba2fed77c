"""A person's choices during a game."""

from kitgen.game.errors import InputError
from kitgen.game.rules import FACES, TIMEOUTS
from kitgen.game.team import Team
from kitgen.sim.engine import coach, state
from kitgen.sim.match import Match

NO_TIMEOUT = f"You have {TIMEOUTS} timeouts a game, each for a different player, and none is left for this."


class LiveCoach:
    """One side's choices, each refused with its reason if the rules do not allow it now."""

    def __init__(self, match: Match, side: int, team: Team | None = None) -> None:
        self._match, self._at, self._team = match, side, team
        self._side = match.game.sides[side]
        self._planned_shooter = self._side.shooter
        self._free = (
            self._side.unplanned_touches[0] == state.NEVER
        )  # a lesson or a plain game has no timeouts

    def move_focus(self, position: int) -> None:
        self.move_marker(FACES, position)

    def move_marker(self, face: int, position: int) -> None:
        """In a full game it takes a timeout, and lasts until the next row."""
        side, turns = self._side, self._match.turns
        if not self._match.game.rules.rolls_die:
            raise InputError("There is no die, and so no focus player, before lesson 4.")
        if self._free and face != FACES:
            raise InputError(f"Only marker {FACES} moves in this game.")
        if self._free and turns and turns[-1].keeps_ball:
            raise InputError(f"Marker {FACES} moves only when the ball changes hands.")
        if side.faces[face - 1] != position - 1 and not coach.has_timeout(side, side.floor[position - 1]):
            raise InputError(NO_TIMEOUT)
        coach.move_marker(side, face - 1, position - 1)
        if not self._match.game.rules.end_game_bits:  # a lesson has no plan to put the focus back
            side.dice = [list(side.faces) for _ in side.dice]

    def may_substitute(self) -> Team:
        if self._team is None:
            raise InputError("In the lessons all players are alike, so there is no need to substitute.")
        if self._free and self._match.turns and not self._match.turns[-1].ends_stretch:
            raise InputError("In a plain game, substitutes come in between stretches.")
        return self._team

    def choices(self, position: int) -> list[str]:
        """Who may come in at this position now."""
        team, side = self.may_substitute(), self._side
        if side.faces.count(position - 1) > 1 and not self._free:
            raise InputError("A timeout cannot take out a player who has more than one marker.")
        bench = [
            (number, name)
            for number, name in enumerate(self._match.squads[self._at])
            if number not in side.floor
            and side.personal_fouls[number] < self._match.game.rules.foul_out
            and position in team.player(name).positions
        ]
        free = [name for number, name in bench if coach.has_timeout(side, number)]
        if not free:
            raise InputError(NO_TIMEOUT if bench else "Nobody on the bench plays that position.")
        return free

    def substitute(self, position: int, name: str) -> None:
        """Send a player in until the next row. It takes a timeout, and he takes over the marker."""
        if name not in (choices := self.choices(position)):
            raise InputError(f"{name} cannot come in there. Choose from {', '.join(choices)}.")
        number = self._side.floor[position - 1] = self._match.squads[self._at].index(name)
        self._side.spent_touches[number] += 1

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
        if not coach.in_end_game(game) or coach.points_behind(game, self._at) <= 0:
            raise InputError("Only a trailing coach may do that, in the last bits of a full game.")
        if (game.ball == self._at) != with_ball:
            raise InputError("You need the ball for that." if with_ball else "You cannot foul with the ball.")
