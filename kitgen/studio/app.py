"""Put the studio's pages together, and serve them to the one person who started it."""

import logging
import mimetypes
import os
import re
import secrets
import socket
import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from flask import Blueprint, Flask, Response, abort, current_app, g, render_template, request
from jinja2 import StrictUndefined
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from kitgen.api import playing
from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.words import half_points
from kitgen.store.bundled import TEMPLATES
from kitgen.studio.folders import KitFolders, digest
from kitgen.studio.forms import shown
from kitgen.studio.jobs import UNEXPECTED
from kitgen.studio.pages import Studio, cards, gifts, kits, pairings, printing, roster, starting, studio
from kitgen.studio.words import PAGES, PAPERS, SETTINGS, THEMES, in_page_words, label, when

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8052
THREADS = 6
MOST_BYTES: int = SETTINGS["upload_mb"] * 1_000_000
MOST_FIELDS = 3000  # of one form: a field for each column of a file, or for each team of a league
KEY_SECONDS = 365 * 24 * 3600  # for which a browser remembers the key
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
TROUBLES = {
    404: "There is no such page. Your kits, and all that you made from them, are found from the first page.",
    413: f"That is more than {SETTINGS['upload_mb']} MB, which is the limit. Save just the rows and columns "
    "that you need.",
    500: UNEXPECTED,
}

mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers will not run


def serve(root: Path, port: int | None, announce: Callable[[str], None], *, browser: bool) -> None:
    """Serve the studio to this computer until Ctrl+C. `announce` is given its address."""
    listener, app = _listen(port), create_app(root)
    own: Studio = app.extensions["studio"]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page of cards always forms a queue
    # An upload that is a little too large gets the studio's own message. A huge one is cut off.
    server = create_server(app, sockets=[listener], threads=THREADS, max_request_body_size=2 * MOST_BYTES)
    door = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?key="
    announce(door + own.folders.key)
    if browser:  # other accounts can read a program's arguments, so it gets a key that works once
        own.spare_key = secrets.token_hex(16)
        Thread(target=webbrowser.open, args=[door + own.spare_key], daemon=True).start()
    Thread(target=playing.simulate, args=[1, 1], daemon=True).start()  # compiles the engine in good time
    server.run()
    for job in own.busy_jobs():
        job.cancel()  # Python then waits for the worker, which clears the job's files away


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise InputError(
            f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. "
            "Choose another with " + option("port") + ", or leave it out."
        ) from error


def create_app(root: Path) -> Flask:
    """Make the web application for a folder of kits."""
    app = Flask(__name__, template_folder=PAGES, static_folder=PAGES / "static")
    app.extensions["studio"] = Studio(KitFolders(root))
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES, MAX_FORM_PARTS=MOST_FIELDS
    )
    app.before_request(_refuse_strangers)
    app.before_request(_open_folder)
    app.url_defaults(_keep_folder)
    app.after_request(_add_headers)
    app.register_error_handler(InputError, _bad_input)
    app.register_error_handler(HTTPException, _trouble)

    app.register_blueprint(Blueprint("fonts", __name__, TEMPLATES / "fonts", "/fonts"))
    for topic in (starting, kits):
        app.register_blueprint(topic.pages)
    for topic in (cards, roster, pairings, printing, gifts):
        app.register_blueprint(topic.pages, url_prefix="/kits/<folder>")

    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters |= {"plain": in_page_words, "label": label, "when": when, "shown": shown}
    app.jinja_env.filters["half_points"] = half_points
    app.jinja_env.tests["ending"] = str.endswith
    app.jinja_env.globals |= {"settings": SETTINGS, "themes": THEMES, "papers": PAPERS, "studio": studio}
    return app


def _refuse_strangers() -> None:
    if not (_is_from_this_computer() and _has_key()):
        message = "Open the studio at the whole address that `kitgen studio` printed, with its key.\n"
        abort(Response(message, 403, mimetype="text/plain"))


def _is_from_this_computer() -> bool:
    """A site that points its own name at this computer fails on Host. Any other fails on where it is."""
    host, headers = request.headers.get("Host", ""), request.headers
    follows_link = (request.method, request.path, headers.get("Sec-Fetch-Dest")) == ("GET", "/", "document")
    return bool(
        re.fullmatch(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", host)
        and headers.get("Origin", f"http://{host}") == f"http://{host}"
        and (headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin") or follows_link)
    )


def _has_key() -> bool:
    """The key comes in the address at first, and from then on in a cookie."""
    own, given = studio(), request.args.get("key", "")
    g.brought_key = _is_key(given, own.folders.key)
    if _is_key(given, own.spare_key):
        g.brought_key, own.spare_key = True, ""
    return g.brought_key or _is_key(request.cookies.get(_cookie_name(), ""), own.folders.key)


def _is_key(given: str, key: str) -> bool:
    return bool(key) and secrets.compare_digest(given.encode(), key.encode())


def _cookie_name() -> str:
    """All of a computer's ports share their cookies, so each folder of kits has its own."""
    return f"kitgen-{digest(studio().folders.key.encode())}"


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    if g.get("brought_key"):
        response.set_cookie(_cookie_name(), studio().folders.key, KEY_SECONDS, httponly=True, samesite="Lax")
    return response


def _open_folder() -> None:
    """A kit's page is given the folder that its address names, and its template finds that in `g`."""
    g.folder = None
    if request.view_args and "folder" in request.view_args:
        g.folder = request.view_args["folder"] = studio().folders[request.view_args["folder"]]


def _keep_folder(endpoint: str, values: dict[str, str]) -> None:
    """A link on a kit's page stays within that kit."""
    if "folder" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "folder"):
        values["folder"] = g.folder.path.name


def _bad_input(error: InputError) -> tuple[str, int]:
    return render_template("trouble.html", problems=error.problems), 400


def _trouble(error: HTTPException) -> tuple[str, int]:
    g.folder, status = None, error.code or 500
    return render_template("trouble.html", problems=[TROUBLES.get(status, error.description)]), status
