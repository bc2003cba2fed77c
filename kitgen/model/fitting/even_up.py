"""Take out what is left between nearly even teams, by moving die faces. No ladder changes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from kitgen.game.kit import Kit
from kitgen.game.progress import Progress
from kitgen.game.rules import SPARE_TOUCHES
from kitgen.game.team import Team
from kitgen.model.arrays import Floats
from kitgen.model.cards.claims import points_a_turn
from kitgen.model.cards.value import Yardstick
from kitgen.model.plans.rotation import die_faces
from kitgen.model.plans.shares import TUNING as PLAN
from kitgen.model.strength.forecast import face_counts
from kitgen.model.strength.head_starts import TUNING, pairings

ROUNDS = (0.1, 0.3, 1.0, 1.0, 1.0)  # the share of the full number of games that each round plays
MOST_GAMES = 500_000
WORTHWHILE = 0.002  # squared points a game: a smaller gain is not worth disturbing a plan
MOST_MOVES = 40  # a team, a round


def even_up(kit: Kit, seed: int, progress: Progress) -> Kit:
    count = len(kit.teams)
    games = min(TUNING["games_to_balance"] * count * (count - 1) // 2, MOST_GAMES)
    for done, share in enumerate(ROUNDS):
        progress("Evening the teams", done, len(ROUNDS))
        table = pairings(kit, kit.teams, round(share * games), seed + done)
        # It is wins that must be even. Near a half, they are worth this many points.
        edges = (table.wins - 0.5) * table.margin_sd * np.sqrt(2 * np.pi)
        if share == 1 and np.abs(edges).max() < 2 * table.error:
            break
        kit = replace(kit, teams=tuple(_moved(kit, edges)))
    return kit


def _unevenness(edges: Floats) -> Floats:
    """Over a team's opponents, in squared points, weighing the worst pairing most."""
    unevenness: Floats = np.sqrt((edges**4).mean(axis=0))
    return unevenness


def _moved(kit: Kit, edges: Floats) -> Iterator[Team]:
    """Arrays are [team, stretch, position]. A face is worth its taker's ladder and his defender's claims."""
    yardstick = Yardstick.of(kit)
    floors = [team.lineups() for team in kit.teams]
    own = np.array([[[yardstick.a_touch(each) for each in lineup] for lineup in rows] for rows in floors])
    soft = np.array(
        [[[points_a_turn(each.defense) for each in lineup] for lineup in rows] for rows in floors]
    )
    soft *= yardstick.turns_a_touch
    faces = face_counts([team.plan for team in kit.teams])
    for _, at in product(range(MOST_MOVES), range(len(kit.teams))):
        worth = own[at] + soft  # [opponent, stretch, position]
        gain = worth[:, :, None, :] - worth[:, :, :, None]  # [opponent, stretch, from, to]
        gain[at] = 0
        cost = _unevenness(edges[at][:, None, None, None] + gain)
        # Leaving a player with no face is a last resort.
        cost += 5 * WORTHWHILE * (faces[at] == 1)[:, :, None]
        cost[(faces[at] == 0)[:, :, None] | (faces[at] >= PLAN["most_faces"])[:, None, :]] = np.inf
        if cost.min() < _unevenness(edges[at]) - WORTHWHILE:
            row, giver, taker = np.unravel_index(cost.argmin(), cost.shape)
            faces[at, row, giver] -= 1
            faces[at, row, taker] += 1
            edges[at] += gain[:, row, giver, taker]
            edges[:, at] = -edges[at]

    for team, counts, worths in zip(kit.teams, faces.tolist(), own.tolist(), strict=True):
        rows = zip(team.plan.stretches, counts, worths, strict=True)
        plan = replace(
            team.plan, stretches=tuple(replace(row, die=die_faces(each, worth)) for row, each, worth in rows)
        )
        touches = plan.touches()
        players = tuple(
            replace(player, touches=touches[player.name] + SPARE_TOUCHES) for player in team.players
        )
        yield replace(team, plan=plan, players=players)
