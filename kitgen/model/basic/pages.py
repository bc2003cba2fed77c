"""One team's page: who is on it, and who gets the boxes, the circles and the crunch-time marks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from kitgen.game.basic import CRUNCH_TURNS, QUARTERS, BasicPlayer, BasicTeam
from kitgen.game.kit import Kit
from kitgen.game.team import Player, Team
from kitgen.model.basic.charts import shot_chart
from kitgen.model.plans.shares import TINY, apportion
from kitgen.model.players.profile import ratio
from kitgen.model.players.ratings import rating_of
from kitgen.store.bundled import data_table

TUNING = data_table("basic")["page"]
DEALING_ORDER = (3, 0, 2, 1)  # the quarters, as they get spare boxes


def most_used(team: Team) -> list[Player]:
    """The whole roster, by its part in the game plan."""
    time, touches = team.plan.time_on_floor(), team.plan.touches()
    return sorted(team.players, key=lambda player: (-time[player.name], -touches[player.name]))


def regulars(team: Team, rows: int, featured: Collection[str] = ()) -> list[Player]:
    """Those whom the game plan uses most, and the `featured` players even if it does not."""
    time = team.plan.time_on_floor()
    playing = [player for player in most_used(team) if time[player.name] or player.name in featured]
    kept = sorted(playing, key=lambda player: player.name not in featured)[:rows]
    return [player for player in playing if player in kept]


def blank_page(kit: Kit, team: Team, players: Sequence[Player], points: Mapping[str, float]) -> BasicTeam:
    """The best scorers come first, and have crunch time. The likeliest to make a three has the last shot."""
    ranked = sorted(players, key=lambda player: -points[player.name])
    rows = tuple(
        BasicPlayer(each, shot_chart(each.card, each.free_throw, kit.era_of(each).bonus)) for each in ranked
    )
    return BasicTeam(
        team, rows, tuple(sorted(range(CRUNCH_TURNS), key=lambda at: (rows[at].chart.three, -at)))
    )


def turns_wanted(page: BasicTeam, points: Sequence[float]) -> list[float]:
    """The boxes that would give each row these points, besides what it gets in crunch time."""
    return [
        max(ratio(own, row.chart.points) - (at in page.crunch), 0)
        for at, (row, own) in enumerate(zip(page.players, points, strict=True))
    ]


def with_boxes(
    page: BasicTeam, points: Sequence[float], turns: int, short: bool, tilt: float = 0
) -> BasicTeam:
    """Share out a whole game's turns, or a quarter of them, so that each row scores its share of `points`.

    Spare turns go to the end of the bench. A `tilt` moves turns to the better charts, or away from them.
    """
    wanted, count = turns_wanted(page, points), len(page.players)
    core = {player.name for player in most_used(page.team)[: TUNING["core"]]}
    bench = [at for at, row in enumerate(page.players) if row.name not in core]
    theirs = sum(wanted[at] for at in bench)
    spare = min(max(turns - sum(wanted), -theirs / 2), theirs)
    usual, parts = fmean(row.chart.points for row in page.players), QUARTERS if short else 1
    weights = [
        max(own * (1 + ratio(spare, theirs) * (at in bench)) + tilt * (row.chart.points - usual), TINY)
        for at, (row, own) in enumerate(zip(page.players, wanted, strict=True))
    ]
    turns //= parts
    # Dealt round the quarters, the boxes come out level for each player, and alike for both teams.
    order, rows, dealt = DEALING_ORDER[: QUARTERS // parts], [], 0
    for row, own in zip(page.players, apportion(weights, turns, [1] * count, [turns] * count), strict=True):
        quarters = [order[box % len(order)] for box in range(dealt, dealt + own)]
        rows.append(replace(row, boxes=tuple(map(quarters.count, range(QUARTERS)))))
        dealt += own
    return replace(page, players=tuple(rows))


def with_circles(page: BasicTeam, kit: Kit, blocks: int, rebounds: int) -> BasicTeam:
    """Blocks go to those who stop the most shots, and Rebounds to the best rebounders."""
    time = page.team.plan.time_on_floor()
    lines = [rating_of(kit, row.player).topped_up for row in page.players]
    floor = [ratio(time[row.name] or 1, line.minutes) for row, line in zip(page.players, lines, strict=True)]
    blocked = _shared([line.blocks * share for line, share in zip(lines, floor, strict=True)], blocks)
    rebounded = _shared([line.rebounds * share for line, share in zip(lines, floor, strict=True)], rebounds)
    rows = zip(page.players, blocked, rebounded, strict=True)
    return replace(page, players=tuple(replace(row, blocks=stops, rebounds=got) for row, stops, got in rows))


def _shared(weights: Sequence[float], circles: int) -> list[int]:
    """Among the best few. The weights are squared, so that the very best stands out."""
    best = sorted(range(len(weights)), key=lambda at: -weights[at])[: TUNING["circle_earners"]]
    earned = [weight**2 * (at in best) for at, weight in enumerate(weights)]
    return apportion(
        earned, circles, [0] * len(weights), [circles * (at in best) for at in range(len(weights))]
    )
