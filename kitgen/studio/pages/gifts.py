"""Proof a gift, and then make one for everyone on a list."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from textwrap import shorten
from typing import Any

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from kitgen.api.previewing import first_pages
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.game.text.words import counted
from kitgen.gift import GiftOptions, gift_proof, make_gifts, roster_gifts
from kitgen.gift.mail_merge import MAIL_MERGE
from kitgen.gift.print_run import PROOF, UNREADY_FOLDER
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
PAGES_SHOWN = 3  # the cover and the basic game
WORDS = SETTINGS["gift"]


def _form() -> SavedForm:
    kit = open_kit()
    fields = {
        "audience": Field("readers", WORDS["audiences"]),
        "game": Field("basic", WORDS["games"]),
        "roster_game": Field("kids" if kit.rules.everyone_plays else "basic", WORDS["games"]),
        "web": Field("no", WORDS["web"]),
        "team": Field(kit.printed_teams[0].name, {team.name for team in kit.teams}),
        "name": Field(WORDS["sample_name"]),
        "lapsed": Field("skip", ["keep"]),
        "encoding": Field(known=SETTINGS["encodings"]),
    }
    typed = dict.fromkeys(("giver", "message", "title", "color"), Field())
    return printed_form("gift", fields | typed, one_file=["logo", "subscribers"])


def _proofed(form: SavedForm, chosen: Mapping[str, Any]) -> str:
    """A digest of all in the form that a proof shows."""
    shown = {name: value for name, value in chosen.items() if name not in ("lapsed", "encoding")}
    return digest(repr([shown, list(form.file_names().get("logo", ()))]).encode())


def _game(chosen: Mapping[str, str]) -> str:
    """Each audience has its own choice, so that a team of children starts with the kids' edition."""
    return chosen["roster_game" if chosen["audience"] == "roster" else "game"]


@contextmanager
def _giving(chosen: Mapping[str, Any], logo: Upload | None) -> Iterator[GiftOptions]:
    with as_file(logo) if logo else nullcontext() as mark:
        yield GiftOptions(
            logo=mark,
            basic=_game(chosen) == "basic",
            kids=_game(chosen) == "kids",
            web=chosen["web"] == "yes",
            **{name: chosen[name].strip() for name in ("giver", "team", "title", "color", "message")},
        )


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
            name, roster = ("", chosen["team"]) if chosen["audience"] == "roster" else (chosen["name"], "")
            made = gift_proof(kit, name, giving, roster=roster, **options)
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
    kit, logo, options = open_kit(), saved.file("logo"), look(chosen)
    readers = saved.file("subscribers") if chosen["audience"] == "readers" else None
    if chosen["audience"] == "readers" and not readers:
        raise InputError("There is no list yet. Choose your newsletter's export of subscribers.")

    def making(out: Path, progress: Progress) -> tuple[list[Path], list[str]]:
        with _giving(chosen, logo) as giving:
            if readers:
                gifts = make_gifts(
                    kit,
                    readers,
                    out,
                    giving,
                    keep_lapsed=chosen["lapsed"] == "keep",
                    encoding=chosen["encoding"] or None,
                    progress=progress,
                    **options,
                )
            else:
                gifts = roster_gifts(kit, chosen["team"], out, giving, progress=progress, **options)
        lapsed = [f"Skipped: {counted(gifts.lapsed, 'lapsed reader')}."] * bool(gifts.lapsed)
        names = [*gifts.files, *gifts.web_files, *gifts.unready, *[MAIL_MERGE] * bool(readers)]
        return [out / name for name in names], [*gifts.problems, *lapsed, *gifts.notes]

    holds = {"List": readers.name} if readers else {}
    holds |= {"Team": kit.team(chosen["team"]).title, "Game": WORDS["games"][_game(chosen)]} | told_look(
        chosen
    )
    if letter := chosen["message"].strip():
        holds["Words"] = f"“{shorten(letter, 60, placeholder='…')}”"
    return start_record("gifts", chosen["audience"], holds, making, back=url_for(".form"), goal=_gifts_page)


def _gifts_page(key: str) -> str:
    return url_for("gifts.made_all", key="all", made=key)


@pages.get("/gift/<key>")
def made_all(key: str) -> str:
    open_kit()
    record = records()[made := request.args["made"]]
    pdfs = [name for name in record.files if name.endswith(".pdf")]
    ready = [name for name in pdfs if Path(name).parent.name != UNREADY_FOLDER]
    return render_template("gifts.html", key=made, record=record, ready=ready, unready=len(pdfs) - len(ready))
