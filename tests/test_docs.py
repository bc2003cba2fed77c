"""The manual's commands and examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess

import pytest

from kitgen import api
from kitgen.store.bundled import DATA
from kitgen.store.rules_file import load_rules
from tests.helpers import ROOT, kitgen

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "sh") or blocks(page, "python")],
    ids=lambda page: page.name,
)
def test_a_page_s_commands_run_in_order(page, demo_built, tmp_path, monkeypatch):
    shutil.copytree(DATA / "demo", tmp_path / "data" / "demo")
    shutil.copytree(demo_built.folder, tmp_path / "output" / "demo")
    monkeypatch.chdir(tmp_path)
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if line.startswith("kitgen"):
            run = kitgen(*shlex.split(line, comments=True)[1:])
            assert run.status == 0, f"{line}\n{run.err}"
        elif line.startswith("make"):  # `make test` is what runs this, so see only that make knows the way
            subprocess.run([*shlex.split(line, comments=True), "--dry-run"], cwd=ROOT, check=True)
        else:
            subprocess.run(line, shell=True, check=True)
    for code in blocks(page, "python"):
        exec(code, {})


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    links = {
        page: {
            (page.parent / link).resolve()
            for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
        }
        for page in PAGES
    }
    assert [link for found in links.values() for link in found if not link.exists()] == []
    assert {page.resolve() for page in PAGES[1:]} <= links[PAGES[0]]


def test_the_example_rules_file_loads(tmp_path):
    (tmp_path / "own.toml").write_text(blocks(ROOT / "docs" / "rules.md", "toml")[0], encoding="utf-8")
    assert load_rules(tmp_path / "own.toml").rules.bonus_from == 7


def test_every_call_of_the_api_is_there_and_in_the_manual():
    manual = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")
    assert [name for name in api.__all__ if not callable(getattr(api, name)) or name not in manual] == []
