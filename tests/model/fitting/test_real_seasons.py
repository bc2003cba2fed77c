"""The accuracy targets, on the smaller real seasons. `benchmarks/accuracy.py` has them all."""

import pytest

from benchmarks import accuracy
from kitgen.api.fitting import fit_files
from tests.helpers import SEASONS, needs_seasons

LIMITS = {
    "Card points per 100, mean": 0.5,
    "Card points per 100, worst": 1.5,
    "Card FG%, mean": 0.5,
    "Card FT%, mean": 1,
    "Team margin, RMSE": 0.4,
    "Team points for, RMSE": 0.5,
    "Team points against, RMSE": 0.5,
    "League points, error": 0.3,
    "Home margin, error": 0.4,
}


@needs_seasons
@pytest.mark.parametrize(
    ("season", "rules"), [("nba-2019", "nba"), ("nba-1972", "nba"), ("wnba-2024", "wnba")]
)
def test_a_real_season_plays_like_itself(season, rules):
    kit = fit_files(SEASONS / season / "players.csv", games=SEASONS / season / "games.csv").kit
    played, figures = accuracy.replay(kit, kit.results, games=250_000)
    figures |= accuracy.card_errors(kit)
    assert kit.rules.name == rules
    assert {name: figures[name] for name, limit in LIMITS.items() if abs(figures[name]) > limit} == {}
    assert 0.9 <= figures["Margin SD over real"] <= 1.15
    assert accuracy.share_error(kit, played, "minutes") <= 0.7
