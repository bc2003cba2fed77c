"""Themes, and the folders in which they, layouts, fonts and texts are found: the user's, then ours."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from kitgen.game.card import Outcome
from kitgen.game.errors import InputError, suggest
from kitgen.stats.inputs import parse_color
from kitgen.store.bundled import TEMPLATES

Color = Annotated[str, AfterValidator(parse_color)]  # written in any way, and held as "#rrggbb"
_SHARED_GROUNDS = {
    Outcome.REBOUND_TWO: "rebound",
    Outcome.REBOUND_THREE: "rebound",
    Outcome.BLOCK: "miss",
    Outcome.STEAL: "turnover",
}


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
        """Return the file at a path such as "fonts/Mine.ttf"."""
        for folder in self.folders:
            if (folder / name).is_file():
                return folder / name
        raise InputError(f"There is no {name} in {self.folders[0]}. Put it there, or check its spelling.")

    def names(self, kind: str) -> list[str]:
        """List every "theme" or "layout" that there is."""
        return sorted({path.stem for folder in self.folders for path in folder.glob(f"{kind}s/[!.]*.toml")})

    def settings(self, kind: str, name: str, base: str = "") -> tuple[dict[str, Any], Path]:
        """Read a theme or layout, and name its file. The user's file lists only what it changes of ours."""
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


@dataclass(frozen=True)
class FontFiles:
    display: str
    body: str
    bold: str
    italic: str


@dataclass(frozen=True)
class ResultColors:
    three: Color
    two: Color
    shooting_foul: Color
    foul: Color
    turnover: Color
    rebound: Color
    miss: Color
    missed_three: Color


@dataclass(frozen=True)
class Theme:
    """templates/themes/color.toml says what each field is for."""

    card: str
    type_scale: Annotated[float, Field(ge=1, le=1.3)]
    solid: bool
    ink: Color
    muted: Color
    line: Color
    wash: Color
    red: Color
    accent: Color
    neutral: Color
    team_colors: Annotated[tuple[Color, ...], Field(min_length=1)]
    fonts: FontFiles
    results: ResultColors

    def ground(self, outcome: Outcome) -> str:
        """Return the color behind a result."""
        color: str = getattr(self.results, _SHARED_GROUNDS.get(outcome, outcome.name.lower()))
        return color
