"""A card for someone who is not in the league, to play in a starter's place."""

from dataclasses import dataclass, replace

from kitgen.game.kit import Kit
from kitgen.game.line import Grades, Line
from kitgen.game.team import Player, Team
from kitgen.model.cards.regrade import fitted
from kitgen.model.players.positions import LISTED

# A good all-round player: a pleasure to get, and no threat to a fair game.
USUAL_GRADES = Grades(twos=6, threes=6, drawing_fouls=6, handling=6, free_throws=7)


@dataclass(frozen=True)
class Guest:
    """`player` has the positions, limits and claims of the starter whom he `replaces`.

    At the table his card is laid over that starter's, and the printed plan is followed as it stands.
    `team` is the team as it then plays.
    """

    player: Player
    replaces: Player
    team: Team


def guest_player(
    kit: Kit, team: Team, name: str, grades: Grades | None = None, position: str = "", number: str = ""
) -> Guest:
    """Without a position he replaces the starter who has the fewest touches."""
    first_five = team.lineups()[0]
    if listed := LISTED.get(position.split("-")[0]):
        starter = first_five[round(listed[0]) - 1]
    else:
        starter = min(first_five, key=lambda player: player.touches)
    teammates = [player for player in team.players if player is not starter]
    if any(player.name == name for player in teammates):
        name = f"{name} (guest)"
    unfitted = replace(
        starter,
        name=name,
        number=number,
        position=position or starter.position,
        source=Line(),
        grades=grades or USUAL_GRADES,
        house=False,
        by_hand=(),
    )
    guest = fitted(kit, unfitted, teammates)
    plan = team.plan.renamed({starter.name: name})
    players = tuple(guest if player is starter else player for player in team.players)
    return Guest(guest, starter, replace(team, players=players, plan=plan))
