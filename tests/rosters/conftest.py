from dataclasses import replace

import pytest

from kitgen.store.kit_file import kit_json


@pytest.fixture(scope="session")
def kit(demo_kit):
    """Three of the demo's teams."""
    return replace(demo_kit, teams=demo_kit.teams[:3], results=())


@pytest.fixture
def folder(kit, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit" / "kit.json").write_bytes(kit_json(kit))
    return tmp_path / "kit"
