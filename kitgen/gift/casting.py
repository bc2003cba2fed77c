"""Who plays in a gift: its star, the two teams, and the basic game that is fitted to them."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kitgen.check.cards import judge, standards
from kitgen.game.basic import MOST_ROWS, BasicGame, BasicTerms
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.line import Grades
from kitgen.game.team import Player, Team
from kitgen.model.basic.fit import fit_basic
from kitgen.model.basic.pages import most_used
from kitgen.model.cards.guest import guest_player
from kitgen.model.printed_numbers import figures, player_figures
from kitgen.model.strength.head_starts import to_half_point
from kitgen.model.strength.margins import neutral_margins
from kitgen.render.cards.front import PlayerCard
from kitgen.render.gift.cover import star_of

NAMELESS_CARD = "Guest Star"


class Cast(NamedTuple):
    card: PlayerCard  # the star's
    opponent: Team  # in the full game
    edge: float  # the head start that the star's team gives it
    game: BasicGame  # in which the star is featured
    replaces: str = ""  # the starter who makes way for a guest
    card_points: str = ""  # a guest's, in 100 plays
    target_points: str = ""  # what the guest's grades call for

    def named(self, name: str, number: str) -> "Cast":
        """Every guest with the same team, grades and position has the same game."""
        player = replace(self.card.player, name=name or NAMELESS_CARD, number=number)
        side, row = star_of(self.game)
        return self._replace(
            card=self.card._replace(player=player), game=self.game.with_player(side, row.name, player)
        )


class Casting:
    def __init__(self, kit: Kit, opponent: Team | None, kids: bool) -> None:
        self._kit, self._opponent, self._terms = kit, opponent, BasicTerms(kids=kids)
        self.figures = figures(kit, kit.teams)
        self.guest = cache(self._guest)

    def edge(self, team: Team, other: Team) -> float:
        return self.figures.head_start(team.name, other.name)

    def opponent(self, team: Team) -> Team:
        if self._opponent and self._opponent.name != team.name:
            return self._opponent
        others = (each for each in self._kit.teams if each.name != team.name)
        return min(others, key=lambda other: (other.generated, abs(self.edge(team, other))))

    def player(self, team: Team, player: Player) -> Cast:
        """A team plays itself if it is named as the opponent, has no real one, or needs both pages."""
        opponent = self.opponent(team)
        itself = (
            self._opponent == team
            or (not self._opponent and self._kit.is_stand_in(opponent))
            or (self._terms.kids and len(team.players) > MOST_ROWS)
        )
        game = self._game(team, team if itself else self._for_a_page(opponent), player)
        card = PlayerCard(team, player, player_figures(self._kit, team, player))
        return Cast(card, opponent, self.edge(team, opponent), game)

    def _guest(self, team_name: str, grades: Grades | None, position: str) -> Cast:
        kit, team = self._kit, self._kit.team(team_name)
        guest, opponent = guest_player(kit, team, NAMELESS_CARD, grades, position), self.opponent(team)
        standard = standards(replace(kit, teams=(guest.team,)))[guest.team.players.index(guest.player)]
        if (finding := judge(standard)) and finding.level == "error":
            raise InputError("no true card can be made from these grades. Change them, or leave them blank.")
        shown = replace(player_figures(kit, team, guest.player), estimated=())  # it says "Made from grades"
        before, after, _ = neutral_margins(replace(kit, teams=(team, guest.team, opponent)))[:, -1].tolist()
        # Among children nobody makes way.
        joined = replace(team, players=(*self._for_a_page(team, spare=1).players, guest.player))
        return Cast(
            PlayerCard(team, guest.player, shown),
            opponent,
            to_half_point(self.edge(team, opponent) + after - before),
            self._game(joined if self._terms.kids else guest.team, self._for_a_page(opponent), guest.player),
            "" if self._terms.kids else guest.replaces.name,
            f"{standard.expected(guest.player)['points_per_100']:.1f}",
            f"{standard.targets['points_per_100']:.1f}",
        )

    def _for_a_page(self, team: Team, spare: int = 0) -> Team:
        """A page for children shows the whole team, and a pro roster is too long for that."""
        if self._terms.kids and len(team.players) > MOST_ROWS - spare:
            return replace(team, players=tuple(most_used(team)[: MOST_ROWS - spare]))
        return team

    def _game(self, team: Team, opponent: Team, star: Player) -> BasicGame:
        return fit_basic((self._kit, self._kit), (team, opponent), self._terms, [star.name])
