"""Data flows one way through the packages, and the wheel holds all that they need."""

import ast
import os
import subprocess
import sys
import zipfile

from tests.helpers import ROOT

LAYERS = [
    {"game"},
    {"store"},
    {"stats"},
    {"sim"},
    {"model"},
    {"league"},
    {"check"},
    {"render"},
    {"gift"},
    {"api"},
    {"cli", "studio"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}


def imports():
    for path in (ROOT / "kitgen").rglob("*.py"):
        package = path.relative_to(ROOT / "kitgen").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (
                    (package, path.name, f"{node.module}.{name.name}".split(".")) for name in node.names
                )
            elif isinstance(node, ast.Import):
                yield from ((package, path.name, name.name.split(".")) for name in node.names)


def test_each_package_imports_only_from_those_above_it():
    upward = [
        (package, file, module[1])
        for package, file, module in imports()
        if package in RANK and module[0] == "kitgen" and RANK.get(module[1], 0) > RANK[package]
    ]
    assert upward == []


def test_pandas_lives_in_stats_and_the_vocabulary_needs_no_library():
    assert {package for package, _, module in imports() if module[0] == "pandas"} == {"stats"}
    assert {module[0] for package, _, module in imports() if package == "game"} <= {
        "kitgen",
        *sys.stdlib_module_names,
    }


def test_the_wheel_builds_the_demo_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        wheel.extractall(tmp_path)
    assert not [name for name in names if "__pycache__" in name or name.startswith(("tests", "output"))]
    assert any(name.endswith("FiraSansCondensed-LICENSE.txt") for name in names)
    code = "import kitgen.store.bundled as b; print(b.DATA); from kitgen.cli import main; main()"
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}  # which is quicker than compiling the engine again
    out = subprocess.check_output(
        [sys.executable, "-c", code, "demo"], cwd=tmp_path, env=uncompiled, encoding="utf-8", errors="replace"
    )
    assert out.startswith(str(tmp_path.resolve()))
    assert (tmp_path / "output" / "demo" / "kit.pdf").stat().st_size > 100_000
