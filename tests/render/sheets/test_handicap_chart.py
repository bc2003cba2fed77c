from dataclasses import replace
from itertools import combinations

import pytest

from kitgen.api.printing import print_kit
from kitgen.game.figures import Figures
from kitgen.render.look import make_look
from kitgen.render.sheets.handicap_chart import handicap_chart_pdf
from kitgen.store.folder import write_files
from kitgen.store.kit_file import kit_json
from tests.makers import make_team
from tests.render.paper_reader import pages
from tests.render.sheet_reader import assert_well_printed, texts


def read_chart(content):
    """(row's team, column's team) -> what the row's team gives."""
    found = {}
    for page in pages(content):
        words = page.extract_words(x_tolerance=0.5)
        rows = [word for word in words if word["upright"] and word["text"].startswith("T0")]
        columns = [word for word in words if not word["upright"]]
        shaded = [box for box in page.rects if box["fill"]]
        for word in words:
            x, y = (word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2
            row = next((each for each in rows if each["top"] < y < each["bottom"]), None)
            column = next((each for each in columns if each["x0"] < x < each["x1"]), None)
            if row and column:
                gets = any(box["x0"] < x < box["x1"] and box["top"] < y < box["bottom"] for box in shaded)
                points = float(word["text"].replace("½", ".5"))
                found[row["text"], column["text"][::-1]] = -points if gets else points
    return found


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_chart_gives_every_pairing_over_several_pages(paper):
    teams = [make_team(f"T{number:03}") for number in range(64)]
    pairs = list(combinations([team.name for team in teams], 2))
    figures = Figures({}, {pair[:: 1 if at % 3 else -1]: at % 79 / 2 for at, pair in enumerate(pairs)})
    content = handicap_chart_pdf(make_look(paper=paper), "A league", figures, teams[::-1])
    assert_well_printed(content)
    found = read_chart(content)
    assert set(pairs) <= set(found)
    assert found == {pair: figures.head_start(*pair) for pair in found}


def test_a_large_printing_has_a_chart_and_a_small_one_takes_it_away(demo_kit, tmp_path):
    twins = tuple(replace(team, name=f"{team.name} B", full_name="") for team in demo_kit.teams)
    write_files(tmp_path, {"kit.json": kit_json(replace(demo_kit, teams=demo_kit.teams + twins))})
    print_kit(tmp_path, top=1)
    assert texts((tmp_path / "kit.pdf").read_bytes())[-1:] == texts((tmp_path / "handicaps.pdf").read_bytes())
    print_kit(tmp_path, teams=[twins[0].name], top=1)
    assert not (tmp_path / "handicaps.pdf").exists()
