"""A kit's files. A link carries the digest of what its page described, and gives that or nothing."""

import os
import zipfile
from pathlib import Path
from tempfile import TemporaryFile

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from kitgen.game.errors import InputError
from kitgen.store.folder import slug
from kitgen.store.kit_file import KIT_FILE, REPORT_FILE
from kitgen.studio.saved.files import is_within
from kitgen.studio.saved.records import FOLDERS
from kitgen.studio.state import folder, records, see_other

pages = Blueprint("downloads", __name__)
_UNRECORDED = ("kit.pdf", "*.pdf", f"{FOLDERS['printout']}/*/*.pdf", KIT_FILE)  # in the order of the list


def other_files() -> dict[str, Path]:
    """Those that no record describes: the kit's data, and what was printed outside the studio."""
    described = {
        REPORT_FILE,
        *(name for record in records().whole("printout").values() for name in record.files),
    }
    return {name: path for name, path in _unrecorded().items() if name not in described}


def _unrecorded() -> dict[str, Path]:
    own = folder()
    found = {
        path.relative_to(own).as_posix(): path for each in _UNRECORDED for path in sorted(own.glob(each))
    }
    return {name: path for name, path in found.items() if "/." not in f"/{name}" and is_within(path, own)}


def as_made(name: str, digest: str) -> Path:
    if not records().is_intact(name, digest):
        raise InputError(f"{Path(name).name} has been changed or removed since it was made. Make it again.")
    return folder() / name


@pages.get("/files/<path:name>")
def download(name: str) -> Response:
    digest = request.args.get("made", "")
    if (name, digest) in (file for record in records().all().values() for file in record.files.items()):
        return send_file(as_made(name, digest), as_attachment=True)
    path = _unrecorded().get(name) or abort(404)
    return send_file(as_made(name, digest) if digest else path, as_attachment=True)


@pages.get("/zips/<key>/<name>.zip")
def zipped(key: str, name: str) -> Response:
    record = records()[key]
    place = records().place(key, record.kind)
    paths = [as_made(*file) for file in record.files.items()]
    content = TemporaryFile()  # noqa: SIM115 - the response closes it
    with zipfile.ZipFile(content, "w") as archive:
        for path in paths:
            archive.write(path, Path(slug(name), os.path.relpath(path, place)))
    content.seek(0)
    return send_file(content, "application/zip", as_attachment=True, download_name=f"{slug(name)}.zip")


@pages.post("/made/<key>/remove")
def remove(key: str) -> Response:
    kind = records()[key].kind
    records().remove(key)
    return see_other("printing.choose" if kind == "printout" else "gifts.form")
