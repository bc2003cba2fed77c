"""How soon the card and its verdicts follow an edit in the studio, beside a full check of the kit.

python benchmarks/studio.py KIT [KIT ...]
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from kitgen.api.checking import check
from kitgen.store.kit_file import load_kit
from kitgen.studio.app import create_app


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the clock, and of all the cores."""
    clock, cores = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - cores


def measure(folder: Path) -> None:
    """On a copy. An edit is all that a browser asks for: the change, the new page and the new picture."""
    kit = load_kit(folder)
    who = urlencode({"team": kit.teams[0].name, "player": kit.teams[0].players[0].name})
    with tempfile.TemporaryDirectory() as kits:
        shutil.copytree(folder, Path(kits, "kit"))
        app = create_app(Path(kits))
        client = app.test_client()
        client.get("/", query_string={"key": app.extensions["studio"].folders.key})

        def edit(**form: object) -> None:
            assert client.post(f"/kits/kit/card?{who}", data=form, follow_redirects=True).status_code == 200
            assert client.get(f"/kits/kit/card.png?{who}").status_code == 200

        edit(change="ranges", free_throw=1)  # loads the engine and the fonts
        times = {
            "a range": [seconds(partial(edit, change="ranges", free_throw=good)) for good in range(30, 39)],
            "a grade": [seconds(partial(edit, change="grades", twos=grade)) for grade in range(1, 10)],
            "a full check": [seconds(partial(check, kit))],
        }
    print(f"{folder}: {len(kit.teams)} teams")
    for name, taken in times.items():
        clock, cores = zip(*taken, strict=True)
        print(f"  {name:13} {median(clock):6.2f} s, at worst {max(clock):6.2f} s; CPU {median(cores):6.2f} s")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(Path(name))
