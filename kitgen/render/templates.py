"""Find templates, themes, layouts and fonts: in the user's folder first, then among ours."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kitgen.game.errors import InputError, suggest
from kitgen.store.bundled import TEMPLATES


@dataclass(frozen=True)
class Templates:
    own: Path | None = None  # the user's folder, arranged like our `templates/`

    def __post_init__(self) -> None:
        if self.own and not self.own.is_dir():
            raise InputError(f"There is no folder {self.own}. Name the folder that holds your templates.")

    @property
    def folders(self) -> tuple[Path, ...]:
        return (self.own, TEMPLATES) if self.own else (TEMPLATES,)

    @property
    def own_fonts(self) -> list[Path]:
        """macOS leaves a hidden ._Font.ttf, which is no font, beside each one that it copies."""
        return sorted(self.own.glob("fonts/[!.]*.[tToO][tT][fFcC]")) if self.own else []

    def find(self, name: str) -> Path:
        """The file at a path such as "fonts/Mine.ttf"."""
        for folder in self.folders:
            if (folder / name).is_file():
                return folder / name
        raise InputError(f"There is no {name} in {self.folders[0]}. Put it there, or check its spelling.")

    def names(self, kind: str) -> list[str]:
        """Every "theme" or "layout" that there is."""
        return sorted({path.stem for folder in self.folders for path in folder.glob(f"{kind}s/[!.]*.toml")})

    def settings(self, kind: str, name: str, base: str = "") -> tuple[dict[str, Any], Path]:
        """A theme or layout, and its file. Each file lists only what it changes: the user's over ours."""
        if name not in (known := self.names(kind)):
            raise InputError(f'There is no {kind} "{name}". {suggest(name, known)}')
        paths = [folder / f"{kind}s/{each}.toml" for each in (base, name) for folder in self.folders[::-1]]
        paths = [path for path in paths if path.is_file()]
        merged: dict[str, Any] = {}
        for path in paths:
            for key, value in _read(path).items():
                both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
                merged[key] = merged[key] | value if both_tables else value
        return merged, max(reversed(paths), key=lambda path: not path.is_relative_to(TEMPLATES))


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}. Mend it, and save it as UTF-8.") from error
