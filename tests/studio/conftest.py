import shutil

import pytest

from kitgen.store.bundled import DATA
from tests.studio.tab import Tab, upload

TEAMS = ("Harbor City", "Granite Falls", "Juniper Mesa")


@pytest.fixture(scope="session")
def small_built(tmp_path_factory):
    """Three of the demo's teams, six players each, made into a kit by the studio itself."""
    header, *rows = (DATA / "demo" / "players.csv").read_text(encoding="utf-8").splitlines()
    kept = [row for team in TEAMS for row in [each for each in rows if f",{team}," in each][:6]]
    tab = Tab(tmp_path_factory.mktemp("small")).open("/")
    tab.enter(players=upload("players.csv", "\n".join([header, *kept])))
    assert "Ready to print" in tab.press("Make the kit", title="Small", rules="ncaa-men").text
    return tab.kits / "small"


@pytest.fixture
def small(small_built, tmp_path):
    return shutil.copytree(small_built, tmp_path / "small")


@pytest.fixture
def tab(small):
    """Open on the first page of the test's own copy of the small kit."""
    return Tab(small.parent).open("/kits/small/")
