"""Scheduled games, played by the full rules."""

from collections.abc import Sequence

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.records import Game, appearances
from kitgen.league.season.fixtures import Referee
from kitgen.model.arrays import Ints
from kitgen.model.strength.forecast import matchups_of
from kitgen.sim.bulk import Arena


def full_referee(kit: Kit) -> Referee:
    arena = Arena.of_teams(kit.rules, kit.teams)
    names = [team.name for team in kit.teams]

    def referee(games: Sequence[Game], random: np.random.Generator) -> Ints:
        if missing := appearances(games).keys() - names:
            raise InputError(
                f'The kit has no team "{min(missing)}". Put it back, or play by the quick chart.'
            )
        return arena.scores(matchups_of(games, names), 1, int(random.integers(1 << 62)))[:, 0]

    return referee
