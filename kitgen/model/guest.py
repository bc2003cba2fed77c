"""Someone who is not in the league joins a team: on its page of the basic game, and in the full game."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from kitgen.game.basic import QUARTERS, BasicPlayer, ShotChart, TeamPage
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.line import Grades, Line
from kitgen.game.team import Player, Team
from kitgen.model.profile import LISTED
from kitgen.model.regrade import fitted, present_grades
from kitgen.model.worth import with_teamwork

NAMELESS = "Guest Star"
GUEST_SHARE = 1 / 6  # of a page's boxes: a little more than the average starter has
# A good all-round player: a pleasure to get, and no threat to a fair game.
USUAL_GRADES = Grades(twos=6, threes=6, drawing_fouls=6, handling=6, free_throws=7)
STARTERS_GRADES = ("rebounding", "defense", "usage", "playing_time")  # the plan settles these


def guest_player(
    kit: Kit, team: Team, grades: Grades | None = None, position: str = ""
) -> tuple[Player, Team]:
    """Make a guest's card for the full game, and the team as it plays with that card over a starter's.

    He has that starter's name, positions and claims, so that the plan is followed as it stands. With no
    position he takes the place of the one who is third in touches.
    """
    first_five = team.lineups()[0]
    if listed := LISTED.get(position.split("-")[0]):
        starter = first_five[round(listed[0]) - 1]
    else:
        touches = team.plan.touches()
        starter = sorted(first_five, key=lambda player: -touches[player.name])[2]
    grades, starters = grades or USUAL_GRADES, present_grades(kit, starter)
    grades = replace(grades, **{name: getattr(starters, name) for name in STARTERS_GRADES})
    unfitted = replace(starter, position=position, source=Line(), grades=grades, house=False, by_hand=())
    guest = fitted(kit, unfitted, [player for player in team.players if player is not starter])
    players = tuple(guest if player is starter else player for player in team.players)
    return guest, with_teamwork(kit, team, replace(team, players=players))


def with_guest(page: TeamPage, style: ShotChart | None = None) -> TeamPage:
    """Add a last row for a guest. Nobody leaves, and the team scores just what it did.

    He takes a good starter's share of the boxes, which his teammates give up in proportion. His chart is
    worth what those boxes were, and scores in the manner of `style`, or else as they did.
    """
    if not any(row.boxes[0] for row in page.players):
        return _with_guest_among_children(page)
    left = [list(row.boxes) for row in page.players]
    owed = [GUEST_SHARE * sum(row.boxes) for row in page.players]
    boxes, charts = [0] * QUARTERS, []
    for turn in range(round(GUEST_SHARE * page.turns)):
        quarter = QUARTERS - 1 - turn % QUARTERS  # the last comes first, since it is the whole short game
        giver = max(range(len(left)), key=lambda at: (left[at][quarter] > 0, owed[at]))
        left[giver][quarter] -= 1
        owed[giver] -= 1
        boxes[quarter] += 1
        charts.append(page.players[giver].chart)
    rows = (replace(row, boxes=tuple(own)) for row, own in zip(page.players, left, strict=True))
    return replace(page, players=(*rows, _guest_row(page, _chart_worth(charts, style), boxes)))


def _with_guest_among_children(page: TeamPage) -> TeamPage:
    """No child gives up a box. The page pays for the guest's with Rebounds, which are worth a box each."""
    first, (*early, rebounds, late) = page.players[0], page.rebounds
    boxes = min(first.boxes[-1], rebounds)
    guest = _guest_row(page, first.chart, (*first.boxes[:-1], boxes))
    return replace(page, players=(*page.players, guest), rebounds=(*early, rebounds - boxes, late))


def _guest_row(page: TeamPage, chart: ShotChart, boxes: Sequence[int]) -> BasicPlayer:
    player = replace(page.players[0].player, name=NAMELESS, number="", position="", source=Line())
    return BasicPlayer(player, chart, tuple(boxes), featured=True)


def _chart_worth(charts: Sequence[ShotChart], style: ShotChart | None) -> ShotChart:
    """Make a chart that scores the mean of these charts' points, to one point in the deck."""
    points = round(DECK_SIZE * fmean(chart.points for chart in charts))
    models = [style] if style and style.points else charts
    scale = points / DECK_SIZE / fmean(chart.points for chart in models)
    three = int(scale * fmean(chart.three for chart in models))
    two = min(round(scale * fmean(chart.two for chart in models)), (points - 3 * three) // 2)
    one = points - 3 * three - 2 * two
    rest = DECK_SIZE - three - two - one
    if rest < 0:  # a style of little but free throws cannot score so much
        return _chart_worth(charts, None) if style else charts[0]
    lost = min(round(fmean(chart.lost for chart in models)), rest)
    return ShotChart(three, two, one, lost, rest - lost)
