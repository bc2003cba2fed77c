"""Put the studio's pages together."""

import mimetypes
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, g, render_template
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from kitgen.game.errors import InputError
from kitgen.game.text.words import half_points
from kitgen.store.bundled import TEMPLATES
from kitgen.studio.guards import guard
from kitgen.studio.jobs import UNEXPECTED
from kitgen.studio.pages import (
    basic,
    cards,
    checking,
    combining,
    downloads,
    gifts,
    managing,
    pictures,
    playing,
    printing,
    progress,
    reading,
    roster,
    starting,
)
from kitgen.studio.saved.forms import shown
from kitgen.studio.saved.kit_folders import KitFolders
from kitgen.studio.state import StudioState, records, studio
from kitgen.studio.words import PAGES, PAPERS, SETTINGS, THEMES, file_size, in_page_words, label, when

TROUBLES = {
    404: "There is no such page. Your kits, and all that you made from them, are found from the first page.",
    413: f"That is more than {SETTINGS['upload_mb']} MB, which is the limit. Save just the rows and columns "
    "that you need.",
    500: UNEXPECTED,
}

mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers will not run


def create_app(kits: Path) -> Flask:
    app = Flask(__name__, template_folder=PAGES, static_folder=PAGES / "static")
    app.extensions["studio"] = StudioState(KitFolders(kits))
    guard(app)
    app.register_blueprint(Blueprint("fonts", __name__, TEMPLATES / "fonts", "/fonts"))
    for topic in (starting, reading, managing, combining, progress):
        app.register_blueprint(topic.pages)
    for topic in (basic, cards, roster, pictures, checking, playing, printing, gifts, downloads):
        app.register_blueprint(topic.pages, url_prefix="/kits/<kit_name>")
    _carry_kit_name(app)
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(HTTPException, _trouble)

    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters |= {
        "plain": in_page_words,
        "label": label,
        "size": file_size,
        "when": when,
        "half_points": half_points,
        "shown": shown,
    }
    app.jinja_env.tests["ending"] = str.endswith
    app.jinja_env.globals |= {
        "settings": SETTINGS,
        "themes": THEMES,
        "papers": PAPERS,
        "studio": studio,
        "records": records,
    }
    return app


def _carry_kit_name(app: Flask) -> None:
    """A kit's pages find its name in `g`, and their links keep it."""

    @app.url_value_preprocessor
    def take(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.kit_name = (values or {}).pop("kit_name", None)

    @app.url_defaults
    def give(endpoint: str, values: dict[str, Any]) -> None:
        if app.url_map.is_endpoint_expecting(endpoint, "kit_name"):
            values.setdefault("kit_name", g.kit_name)


def _bad_input(error: InputError) -> tuple[str, int]:
    return render_template("trouble.html", problems=error.problems), 400


def _trouble(error: HTTPException) -> tuple[str, int]:
    g.kit_name, status = None, error.code or 500
    return render_template("trouble.html", problems=[TROUBLES.get(status, error.description)]), status
