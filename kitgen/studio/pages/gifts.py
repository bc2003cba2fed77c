"""Proof a gift, and then make one for everyone on a list."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from kitgen.api.previewing import first_pages
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.game.words import counted
from kitgen.gift import GiftOptions, gift_proof, make_gifts
from kitgen.gift.making import MAIL_MERGE, PROOF
from kitgen.render.wording import as_text
from kitgen.stats.files.sheets import Upload
from kitgen.store.folder import write_files
from kitgen.studio.pages.downloads import as_made
from kitgen.studio.saved.files import digest
from kitgen.studio.saved.forms import Field, SavedForm, as_file
from kitgen.studio.state import (
    look,
    open_kit,
    picture,
    printed_form,
    records,
    see_other,
    start_record,
    told_look,
)
from kitgen.studio.words import SETTINGS

pages = Blueprint("gifts", __name__)
EARLIER_PROOFS = 3  # that are kept, for pages that still show them
PAGES_SHOWN = 2  # the cover, and the page after it


def _form() -> SavedForm:
    kit = open_kit()
    fields = {
        "giver": Field(),
        "message": Field(),
        "team": Field(kit.printed_teams[0].name, {team.name for team in kit.teams}),
        "name": Field(SETTINGS["gift"]["sample_name"]),
        "lapsed": Field("skip", ["keep"]),
    }
    return printed_form("gift", fields, one_file=["logo", "subscribers"])


def _proofed(form: SavedForm, chosen: Mapping[str, Any]) -> str:
    """A digest of all in the form that a proof shows."""
    return digest(repr([{**chosen, "lapsed": ""}, list(form.file_names().get("logo", ()))]).encode())


@contextmanager
def _giving(chosen: Mapping[str, Any], logo: Upload | None) -> Iterator[GiftOptions]:
    with ExitStack() as files:
        mark = files.enter_context(as_file(logo)) if logo else None
        letter = None
        if message := chosen["message"].strip():
            text = "\n\n".join(as_text(each) for each in message.split("\n\n"))
            letter = files.enter_context(as_file(Upload("Your letter", text.encode())))
        yield GiftOptions(chosen["giver"], mark, letter, chosen["team"])


@pages.get("/gift")
def form() -> str:
    saved, kept = _form(), records()
    key, latest = next(iter(kept.all("proof").items()), ("", None))
    return render_template(
        "gift.html",
        form=saved,
        key=key,
        proof=latest,
        outdated=latest and (latest.form != _proofed(saved, saved.saved()) or not kept.is_current(latest)),
        made=kept.all("gifts"),
    )


@pages.post("/gift/choices")
def save_choices() -> Response:
    _form().save()
    return see_other(".form")


@pages.post("/gift")
def prove() -> Response:
    saved, kept = _form(), records()
    chosen = saved.take()
    kit, logo, options = open_kit(), saved.file("logo"), look(chosen)

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        progress("Drawing the pages", 0, 1)
        with _giving(chosen, logo) as giving:
            made = gift_proof(kit, chosen["name"], giving, **options)
        pictures = {f"{at}.png": png for at, png in enumerate(first_pages(made.pdf, PAGES_SHOWN))}
        for earlier in list(kept.all("proof"))[EARLIER_PROOFS:]:
            kept.remove(earlier)
        return write_files(out, {PROOF: made.pdf} | pictures), made.notes

    back, proofed = url_for(".form"), _proofed(saved, chosen)
    return start_record("proof", "proof", {}, making, back=back, goal=_proof_page, form=proofed)


def _proof_page(key: str) -> str:
    return url_for("gifts.form", key=key)


def _proof_file(key: str, name: str) -> Path:
    files = records()[key].files.items()
    return as_made(*next((file for file in files if Path(file[0]).name == name), None) or abort(404))


@pages.get("/gift/<key>/proof.pdf")
def proof(key: str) -> Response:
    return send_file(_proof_file(key, PROOF), as_attachment=True)


@pages.get("/gift/<key>/<int:page>.png")
def proof_page(key: str, page: int) -> Response:
    return picture(_proof_file(key, f"{page}.png").read_bytes())


@pages.post("/gift/<key>")
def make_all(key: str) -> Response:
    """The gifts are what the form shows, whichever proof was made last."""
    saved = _form()
    chosen = saved.take()
    kit, logo, options, readers = open_kit(), saved.file("logo"), look(chosen), saved.file("subscribers")
    if not readers:
        raise InputError("There is no list yet. Choose your newsletter's export of subscribers.")

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        with _giving(chosen, logo) as giving:
            keep = chosen["lapsed"] == "keep"
            gifts = make_gifts(kit, readers, out, giving, keep_lapsed=keep, progress=progress, **options)
        lapsed = [f"Skipped: {counted(gifts.lapsed, 'lapsed reader')}."] * bool(gifts.lapsed)
        return [out / name for name in (*gifts.files, MAIL_MERGE)], [*gifts.problems, *lapsed, *gifts.notes]

    holds = {"List": readers.name, "Team": kit.team(chosen["team"]).title} | told_look(chosen)
    return start_record("gifts", "readers", holds, making, back=url_for(".form"), goal=_gifts_page)


def _gifts_page(key: str) -> str:
    return url_for("gifts.made_all", key="all", made=key)


@pages.get("/gift/<key>")
def made_all(key: str) -> str:
    open_kit()
    made = request.args["made"]
    return render_template("gifts.html", key=made, record=records()[made])
