"""The user's logos and photos: image files named for a team or a player."""

import io
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from kitgen.game.errors import InputError
from kitgen.render.canvas.color import MOST_INK
from kitgen.render.canvas.paper import INCH, Size

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
DOTS_PER_INCH = 300


def picture_key(name: str) -> str:
    """A name without its case, accents, spaces and punctuation: "nikola-jokic" finds Nikola Jokić."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def pictures_in(folder: Path | None) -> Mapping[str, Path]:
    if folder is None:
        return {}
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Name a folder of PNG or JPEG pictures.")
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    return {key: path for path in paths if (key := picture_key(path.stem))}


def load_picture(path: Path, room: Size, crop: bool, press: bool) -> Image.Image:
    """The picture on white, no finer than print needs, and cropped to the room's shape if asked."""
    try:
        with Image.open(path) as opened:
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"Cannot read the picture {path}. Save it again as PNG or JPEG.") from error
    dots = (round(room.width / INCH * DOTS_PER_INCH), round(room.height / INCH * DOTS_PER_INCH))
    if crop:
        picture = ImageOps.fit(picture, dots, centering=(0.5, 0.2))  # faces are near the top
    picture.thumbnail(dots)
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    return _in_inks(picture) if press else picture


def picture_jpeg(path: Path, room: Size, crop: bool = False, press: bool = False) -> bytes:
    file = io.BytesIO()
    load_picture(path, room, crop, press).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _in_inks(picture: Image.Image) -> Image.Image:
    """The conversion of `color.cmyk`, for every dot."""
    parts = np.asarray(picture) / 255
    light = parts.max(axis=2, keepdims=True)
    inks = (light - parts) / np.maximum(light, 0.01)
    inks *= np.minimum(1, (MOST_INK - 0.1 - (1 - light)) / np.maximum(inks.sum(axis=2, keepdims=True), 0.01))
    return Image.frombytes(
        "CMYK", picture.size, (255 * np.dstack([inks, 1 - light])).astype(np.uint8).tobytes()
    )
