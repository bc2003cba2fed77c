"""A kit's photos, logos and fonts, in a folder of templates such as the command line takes."""

from pathlib import Path
from typing import Literal

from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.render.canvas.paper import INCH, Size
from kitgen.render.canvas.pictures import picture_jpeg, picture_key
from kitgen.render.look import make_look
from kitgen.stats.files.sheets import Upload
from kitgen.store.atomic import write_atomically
from kitgen.studio.saved.files import digest, own_path
from kitgen.studio.saved.forms import as_file

TEMPLATES = "templates"
LARGEST = Size(5 * INCH, 5 * INCH)


def templates(folder: Path) -> Path | None:
    return path if (path := own_path(folder, TEMPLATES)).is_dir() else None


def artwork(folder: Path, kind: str = "*") -> list[Path]:
    return sorted(path for path in own_path(folder, TEMPLATES).glob(f"{kind}/[!.]*") if path.is_file())


def logo_path(folder: Path, team: Team) -> Path:
    return _picture_path(folder, "logos", team.name)


def photo_path(folder: Path, kit: Kit, team: Team, player: str) -> Path:
    """Named for the player alone, so that it goes with him in a trade, unless he has a namesake."""
    namesakes = any(other.name != team.name and each.name == player for other, each in kit.players())
    return _picture_path(folder, "photos", team.name * namesakes + player)


def save_picture(path: Path, upload: Upload) -> None:
    """Only the picture is kept, no larger than it prints, and nothing that its camera noted."""
    with as_file(upload) as file:
        write_atomically(path, picture_jpeg(file, LARGEST))


def save_font(folder: Path, upload: Upload) -> None:
    """It is tried first, since a font that cannot be used would stop every page from printing."""
    name = f"fonts/{digest(upload.content)}.ttf"
    with as_file(upload, name) as file:
        make_look(templates=file.parent.parent)
    write_atomically(own_path(folder, f"{TEMPLATES}/{name}"), upload.content)


def _picture_path(folder: Path, kind: Literal["photos", "logos"], name: str) -> Path:
    return own_path(folder, f"{TEMPLATES}/{kind}") / f"{picture_key(name) or digest(name.encode())}.jpg"
