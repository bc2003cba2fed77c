from collections import Counter

import pytest

from kitgen.game.records import Game
from kitgen.league.schedule import rounds, standings


@pytest.mark.parametrize("meetings", [1, 2, 3])
def test_every_pair_meets_equally_often_and_home_games_are_shared(meetings):
    for size in range(2, 33):
        teams = [f"T{number}" for number in range(size)]
        games = [game for each in rounds(teams, meetings) for game in each]
        pairs = Counter(frozenset((game.home, game.away)) for game in games)
        assert len(pairs) == size * (size - 1) // 2
        assert set(pairs.values()) == {meetings}
        at_home, away = Counter(game.home for game in games), Counter(game.away for game in games)
        assert all(abs(at_home[team] - away[team]) <= meetings % 2 for team in teams)


def test_nobody_plays_twice_in_a_round():
    for size in (5, 8):
        for games in rounds("ABCDEFGH"[:size]):
            assert len({team for game in games for team in (game.home, game.away)}) == size // 2 * 2


def test_standings_count_a_tie_as_half_and_break_ties_by_point_difference():
    games = [Game("A", "B", 70, 60), Game("C", "B", 90, 60), Game("A", "C", 50, 50), Game("A", "D")]
    table = standings(games)
    assert [row.team for row in table] == ["C", "A", "D", "B"]
    assert (table[0].wins, table[0].ties, table[0].share, table[0].difference) == (1, 1, 0.75, 30)
    assert table[2].games == 0
