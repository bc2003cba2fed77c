"""Keep other computers, and other sites in this computer's browser, away from the user's files."""

import re

from flask import Flask, Response, abort, request

from kitgen.studio.words import SETTINGS

MOST_BYTES: int = SETTINGS["upload_mb"] * 1_000_000
MOST_FIELDS = 3000  # of one form: a field for each column of a file, or for each team of a league
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# For the basic game's page, which carries a strict policy within it. Only a header can forbid frames.
OWN_POLICY = {"Content-Security-Policy": "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"}
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")


def guard(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MOST_BYTES, MAX_FORM_MEMORY_SIZE=MOST_BYTES, MAX_FORM_PARTS=MOST_FIELDS
    )
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    """A site that points its own name at this computer fails on Host. Any other fails on where it is."""
    host = request.headers.get("Host", "")
    ours = f"http://{host}"
    follows_link = (request.method, request.path, request.headers.get("Sec-Fetch-Dest")) == (
        "GET",
        "/",
        "document",
    )
    if (
        not _LOOPBACK.fullmatch(host)
        or request.headers.get("Origin", ours) != ours
        or not (request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin") or follows_link)
    ):
        message = "The studio answers only its own pages, at the address that `kitgen studio` printed.\n"
        abort(Response(message, 403, mimetype="text/plain"))


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
