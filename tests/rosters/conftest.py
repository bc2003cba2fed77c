from dataclasses import replace

import pytest
from kitgen.model.rosters.usual import BY_THE_GAME

from kitgen.model.strength import effect
from kitgen.store.kit_file import kit_json


@pytest.fixture(autouse=True, scope="module")
def few_games():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(effect, "GAMES_A_TEAM", 400)
        patch.setitem(BY_THE_GAME, "trial_games", 200)
        yield


@pytest.fixture(scope="session")
def kit(demo_kit):
    """Three of the demo's teams."""
    return replace(demo_kit, teams=demo_kit.teams[:3], results=())


@pytest.fixture
def folder(kit, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "kit.json").write_bytes(kit_json(kit))
    return tmp_path / "kit"
