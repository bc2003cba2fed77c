"""Show a kit's photos and logos, and give it a font."""

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from kitgen.store.atomic import writing_to
from kitgen.studio.saved.artwork import artwork, save_font
from kitgen.studio.saved.forms import uploads
from kitgen.studio.state import folder, see_other

pages = Blueprint("pictures", __name__)


@pages.get("/artwork/<any(photos, logos):kind>/<name>")
def show(kind: str, name: str) -> Response:
    return send_file({path.name: path for path in artwork(folder(), kind)}.get(name) or abort(404))


@pages.post("/artwork/fonts")
def set_fonts() -> Response:
    for upload in uploads("font"):
        save_font(folder(), upload)
    for path in artwork(folder(), "fonts") if "remove" in request.form else ():
        with writing_to(path):
            path.unlink()
    return see_other("roster.show", team=request.args.get("team"))
