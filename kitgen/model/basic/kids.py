"""Pages for children: everyone plays, with the same number of boxes and an equally good chart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from zlib import crc32

from anyascii import anyascii

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, QUARTERS, BasicPlayer, BasicTeam, ShotChart
from kitgen.game.errors import InputError
from kitgen.game.team import Player, Team
from kitgen.store.bundled import data_table

TUNING = data_table("basic")["kids"]


def kids_charts(team: Team) -> dict[str, ShotChart]:
    """By name. All are equally good. Real threes earn the most +3s, and nothing else about a child counts."""
    threes = any(player.card.three for player in team.players)
    charts = [ShotChart(*counts) for counts in TUNING["charts" if threes else "charts_without_threes"]]
    by_range = sorted(team.players, key=lambda each: (-(each.source.threes or 0), crc32(each.name.encode())))
    return {player.name: charts[at * len(charts) // len(by_range)] for at, player in enumerate(by_range)}


def kids_page(team: Team, players: Sequence[Player]) -> BasicTeam:
    """In order of name, so that the page ranks nobody."""
    if len(players) > MOST_ROWS:
        raise InputError(
            f"{team.name} has {len(players)} players, and a page for children holds {MOST_ROWS}. "
            f"Let {team.name} play itself, or build the kit with fewer players on the team."
        )
    charts, by_name = kids_charts(team), sorted(players, key=lambda player: anyascii(player.name).casefold())
    rows = tuple(BasicPlayer(player, charts[player.name]) for player in by_name)
    return BasicTeam(team, rows, tuple(range(CRUNCH_TURNS)))


def with_equal_boxes(home: BasicTeam, away: BasicTeam) -> tuple[BasicTeam, BasicTeam]:
    """Teammates have the same number, and the two teams as nearly the same total as a short game allows."""
    fewest, most = TUNING["turns"]

    def misfit(boxes: tuple[int, ...]) -> tuple[int, int]:
        ours, theirs = boxes[0] * len(home.players), boxes[1] * len(away.players)
        outside = max(fewest - min(ours, theirs), max(ours, theirs) - most, 0)
        return 2 * abs(ours - theirs) + outside, abs(ours + theirs - fewest - most)

    def boxed(page: BasicTeam, each: int) -> BasicTeam:
        rows = (replace(row, boxes=(0,) * (QUARTERS - 1) + (each,)) for row in page.players)
        return replace(page, players=tuple(rows))

    ours, theirs = min(product(range(1, TUNING["most_boxes"] + 1), repeat=2), key=misfit)
    return boxed(home, ours), boxed(away, theirs)
