"""A kit's photos, logos and fonts, in a folder of templates such as the command line takes."""

from pathlib import Path
from typing import Literal

from flask import request

from kitgen.api.editing import current_kit
from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.render.canvas.paper import INCH, Size
from kitgen.render.canvas.pictures import picture_jpeg, picture_key
from kitgen.render.look import make_look
from kitgen.stats.files.sheets import Upload
from kitgen.store.atomic import write_atomically, writing_to
from kitgen.studio.saved.files import digest, is_within, own_path
from kitgen.studio.saved.forms import as_file, uploads

TEMPLATES = "templates"
LARGEST = Size(5 * INCH, 5 * INCH)


def templates(folder: Path) -> Path | None:
    return path if (path := own_path(folder, TEMPLATES)).is_dir() else None


def artwork(folder: Path, kind: str = "*") -> list[Path]:
    return sorted(
        path for path in own_path(folder, TEMPLATES).glob(f"{kind}/[!.]*") if is_within(path, folder)
    )


def logo_path(folder: Path, team: Team) -> Path:
    return _picture_path(folder, "logos", team.name)


def photo_path(folder: Path, kit: Kit, team: Team, player: str) -> Path:
    """Named for the player alone, so that it goes with him in a trade, unless he has a namesake."""
    others = (each for other in kit.teams if other.name != team.name for each in other.everyone)
    namesakes = any(each.name == player for each in others)
    return _picture_path(folder, "photos", team.name * namesakes + player)


def take_picture(path: Path, field: str) -> None:
    """Save or remove it, as the request says. Only the picture is kept, and nothing that its camera noted."""
    for upload in uploads(field):
        with as_file(upload) as file:
            write_atomically(path, picture_jpeg(file, LARGEST))
    if f"remove:{field}" in request.form:
        with writing_to(path):
            path.unlink(missing_ok=True)


def copy_picture(source: Path, target: Path) -> None:
    if source.is_file():
        write_atomically(target, source.read_bytes())


def copy_artwork(source: Path, name: str, target: Path, kit: Kit, team: Team) -> None:
    """All that a team has in one kit's folder, for that team as it stands in another `kit`."""
    was = (old := current_kit(source)).team(name)
    copy_picture(logo_path(source, was), logo_path(target, team))
    for player in (each.name for each in team.everyone):
        copy_picture(photo_path(source, old, was, player), photo_path(target, kit, team, player))
    for font in artwork(source, "fonts"):
        write_atomically(target / font.relative_to(source), font.read_bytes())


def save_font(folder: Path, upload: Upload) -> None:
    """It is tried first, since a font that cannot be used would stop every page from printing."""
    name = f"fonts/{digest(upload.content)}.ttf"
    with as_file(upload, name) as file:
        make_look(templates=file.parent.parent)
    write_atomically(own_path(folder, f"{TEMPLATES}/{name}"), upload.content)


def _picture_path(folder: Path, kind: Literal["photos", "logos"], name: str) -> Path:
    return own_path(folder, f"{TEMPLATES}/{kind}") / f"{picture_key(name) or digest(name.encode())}.jpg"
