"""Scheduled games, played by the full rules."""

from collections.abc import Sequence

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.records import Game
from kitgen.league.quick.play import Ints
from kitgen.league.season.fixtures import Referee
from kitgen.sim.bulk import Arena, Matchup


def full_referee(kit: Kit) -> Referee:
    arena = Arena.of_teams(kit.rules, kit.teams)
    place = {team.name: at for at, team in enumerate(kit.teams)}

    def referee(games: Sequence[Game], random: np.random.Generator) -> Ints:
        if missing := {team for game in games for team in (game.home, game.away)} - place.keys():
            raise InputError(
                f'The kit has no team "{min(missing)}". Put it back, or play by the quick chart.'
            )
        matchups = [Matchup(place[game.home], place[game.away], game.neutral) for game in games]
        return arena.scores(matchups, 1, int(random.integers(1 << 62)))[:, 0]

    return referee
