import gc
import os
import shutil

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does, before NumPy is loaded

import pytest
from hypothesis import settings

from kitgen.api.building import demo
from kitgen.garbage_collection import collect_less
from tests.stats.publisher import publisher

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not look through it again."""
    collect_less()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def seasons():
    """Seasons by name come from a server of invented ones on this computer, so that no test goes outside."""
    with publisher() as server:
        yield server


@pytest.fixture(scope="session")
def demo_built(tmp_path_factory):
    return demo(tmp_path_factory.mktemp("demo"), pdf=False)


@pytest.fixture(scope="session")
def demo_kit(demo_built):
    return demo_built.kit


@pytest.fixture
def demo_folder(demo_built, tmp_path):
    """A test's own copy of the demo's folder, which holds kit.json and no pages."""
    return shutil.copytree(demo_built.folder, tmp_path / "demo")
