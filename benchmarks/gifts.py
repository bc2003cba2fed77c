"""How fast are gifts made, beside pypdf merely copying one as often, and does memory stay flat?

python benchmarks/gifts.py KIT [GIFTS] [basic|web|full]

The subscribers' favorites are spread over all the kit's teams, which is the slowest case,
and are written as nicknames.
"""

import io
import os
import resource
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from pypdf import PdfReader, PdfWriter

from kitgen.gift import GiftOptions, make_gifts
from kitgen.stats.tables.text import spreadsheet_csv
from kitgen.store.kit_file import load_kit

COPIES = 50


def megabytes(who=resource.RUSAGE_SELF):
    return resource.getrusage(who).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def copy_seconds(path):
    reader, start = PdfReader(path), time.process_time()
    for _ in range(COPIES):
        writer = PdfWriter()
        for page in reader.pages:
            writer.add_page(page)
        writer.write(io.BytesIO())
    return (time.process_time() - start) / COPIES


def main(kit, count, kind):
    teams = [team.title.split()[-1] for team in load_kit(kit).teams]
    rows = [(f"reader{at}@example.com", f"Reader Number {at}", teams[at % len(teams)]) for at in range(count)]
    peaks = []

    def watch(task, done, total):
        if task == "Making the gifts" and done and done * 4 // total > len(peaks):
            peaks.append(f"{megabytes():.0f} MB at {done}")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "list.csv").write_bytes(spreadsheet_csv([("email", "name", "team"), *rows]))
        Image.radial_gradient("L").resize((1500, 600)).save(folder / "logo.png")
        giving = GiftOptions(
            "The Weekly Letter", folder / "logo.png", basic=kind != "full", web=kind == "web"
        )
        for run in ("First run", "Second run"):
            start, cpu = time.perf_counter(), sum(os.times()[:4])
            gifts = make_gifts(
                kit, folder / "list.csv", folder / "gifts", giving, processes=2, progress=watch
            )
            took, cpu = time.perf_counter() - start, sum(os.times()[:4]) - cpu
            print(f"{run}: {gifts.made} made and {gifts.kept} kept in {took:.1f} s ({cpu:.1f} s of CPU)")
            if gifts.made:
                worker = megabytes(resource.RUSAGE_CHILDREN)
                print(f"Peak memory: {', '.join(peaks)}; a worker, at most {worker:.0f} MB")
        largest = max((gifts.folder / file for file in gifts.files), key=lambda path: path.stat().st_size)
        print(f"Largest gift: {largest.stat().st_size / 1000:.0f} kB")
        print(
            f"Baseline, pypdf copying that gift {count} times: {count * copy_seconds(largest):.1f} s of CPU"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), int((sys.argv[2:] or [500])[0]), (sys.argv[3:] or ["basic"])[0])
