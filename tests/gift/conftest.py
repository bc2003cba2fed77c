from dataclasses import replace

import pytest


@pytest.fixture(scope="session")
def small_kit(demo_kit):
    return replace(demo_kit, teams=demo_kit.teams[:2], printed=(), results=())
