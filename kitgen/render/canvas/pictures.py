"""Pictures: the user's logos and photos, which are named for a team or a player, and those of our pages."""

import io
import threading
import unicodedata
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from anyascii import anyascii
from PIL import Image, ImageOps

from kitgen.game.errors import InputError
from kitgen.render.canvas.color import MOST_INK
from kitgen.render.canvas.paper import INCH, Size

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff")
DOTS_PER_INCH = 300
MOST_MEGAPIXELS = 80
_LAST_LATIN = "\u024f"
_PDFIUM_LOCK = threading.Lock()  # it may not be called from two threads at once


def picture_key(name: str) -> str:
    """Return a name without its case, accents, spaces and punctuation: "nikola-jokic" finds Nikola Jokić."""
    letters = (
        anyascii(each) if each <= _LAST_LATIN else each for each in unicodedata.normalize("NFKD", name)
    )
    return "".join(filter(str.isalnum, "".join(letters).casefold()))


def pictures_in(folder: Path | None) -> Mapping[str, Path]:
    """Find a folder's pictures, by the `picture_key` of their names."""
    if folder is None:
        return {}
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Name a folder of PNG or JPEG pictures.")
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in SUFFIXES)
    return {key: path for path in paths if (key := picture_key(path.stem))}


def load_picture(path: Path, room: Size, crop: bool, press: bool) -> Image.Image:
    """Read the picture on white, no finer than print needs, and cropped to the room's shape if asked."""
    import pillow_heif  # slow to load, and most kits have no pictures

    dots = (round(room.width / INCH * DOTS_PER_INCH), round(room.height / INCH * DOTS_PER_INCH))
    pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            opened.draft(None, (2 * max(dots), 2 * max(dots)))  # a large JPEG is read at a fraction
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # 16 bits of gray, which converting would clip to white
                picture = picture.convert("I").point(lambda gray: gray / 257)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(
            f"The picture {path} is too large, at over {MOST_MEGAPIXELS} million pixels. "
            "Save a copy that is about 2,000 pixels wide."
        ) from error
    except FileNotFoundError as error:
        raise InputError(f"There is no picture {path}. Check its spelling.") from error
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"Cannot read the picture {path}. Save it again as PNG or JPEG.") from error
    if crop:
        picture = ImageOps.fit(picture, dots, centering=(0.5, 0))  # a head may touch the top
    picture.thumbnail(dots)
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    return _in_inks(picture) if press else picture


def picture_jpeg(path: Path, room: Size, crop: bool = False, press: bool = False) -> bytes:
    """Return a picture as a JPEG. It is made once for as long as the file stays as it is."""
    return _jpeg(path, path.stat().st_mtime_ns if path.is_file() else 0, room, crop, press)


@lru_cache(maxsize=64)
def _jpeg(path: Path, changed: int, room: Size, crop: bool, press: bool) -> bytes:
    file = io.BytesIO()
    load_picture(path, room, crop, press).save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue()


def picture_aspect(path: Path) -> float:
    """Return a picture's width over its height."""
    width, height = Image.open(io.BytesIO(picture_jpeg(path, Size(INCH, INCH)))).size
    return width / height


def _in_inks(picture: Image.Image) -> Image.Image:
    """The conversion of `color.cmyk`, for every dot."""
    parts = np.asarray(picture) / 255
    light = parts.max(axis=2, keepdims=True)
    inks = (light - parts) / np.maximum(light, 0.01)
    inks *= np.minimum(1, (MOST_INK - 0.1 - (1 - light)) / np.maximum(inks.sum(axis=2, keepdims=True), 0.01))
    return Image.frombytes(
        "CMYK", picture.size, (255 * np.dstack([inks, 1 - light])).astype(np.uint8).tobytes()
    )


def page_pictures(content: bytes, width: int) -> Iterator[Image.Image]:
    """Yield each page as an RGB picture, this many pixels wide."""
    import pypdfium2  # slow to load, and a build does not need it

    with _PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(content)
        count = len(document)
    try:
        for number in range(count):
            with _PDFIUM_LOCK:
                page = document[number]
                # Sizes are rounded up, so aim just short of the whole number.
                bitmap = page.render(scale=(width - 0.01) / page.get_width())
                picture = bitmap.to_pil().convert("RGB")
                bitmap.close()
                page.close()
            yield picture
    finally:
        with _PDFIUM_LOCK:
            document.close()


def png(picture: Image.Image, dots_per_inch: float) -> bytes:
    """Return a picture as a PNG file."""
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dots_per_inch, dots_per_inch), compress_level=3)
    return file.getvalue()
