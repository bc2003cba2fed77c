import pytest

from kitgen.league.quick_ratings import chart_from_scores
from tests.league.invented import invented_games, write_games


@pytest.fixture(scope="session")
def games():
    return invented_games()


@pytest.fixture(scope="session")
def chart(games):
    return chart_from_scores("Invented", games).chart


@pytest.fixture(scope="session")
def games_file(games, tmp_path_factory):
    return write_games(tmp_path_factory.mktemp("invented") / "games.csv", games)
