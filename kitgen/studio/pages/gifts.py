"""Proof a gift, and then make it as a folder for a link, or for everyone on a list or a team."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from textwrap import shorten

from flask import Blueprint, render_template, request
from werkzeug import Response

from kitgen.api.artwork import own_path
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.gift import GiftOptions
from kitgen.gift.making import PROOF, UNREADY_FOLDER, gift_proof, make_gifts, public_gift, roster_gifts
from kitgen.stats.inputs import Upload
from kitgen.stats.subscribers import HeldBack, Subscribers, read_subscribers
from kitgen.store.folder import write_files
from kitgen.studio.folders import KitFolder, Record, digest
from kitgen.studio.forms import SHOW_OR_SAVE, Chosen, Field, SavedForm, as_file, look_fields
from kitgen.studio.pages import first_pages, start_record
from kitgen.studio.words import SETTINGS, look_in_words

pages = Blueprint("gifts", __name__)
EARLIER_PROOFS = 3  # that are kept, for pages that still show them
PAGES_SHOWN = 3  # the cover and the basic game
WORDS = SETTINGS["gift"]
_LETTER = ("giver", "title", "color", "greeting", "message", "signature")
_LIST_FIELDS = {
    "lapsed": Field("skip", ["keep"]),
    "encoding": Field(known=SETTINGS["encodings"]),
    "accept": Field([]),
    "ignore": Field([]),
}


def _form(folder: KitFolder) -> SavedForm:
    kit, place = folder.kit, own_path(folder.private, "gift")
    has_list = SavedForm(place).file_names().get("subscribers")
    fields = {
        "audience": Field("readers" if has_list else "link", WORDS["audiences"]),
        "game": Field("basic", WORDS["games"]),
        "roster_game": Field("kids" if kit.rules.everyone_plays else "basic", WORDS["games"]),
        "web": Field("no", WORDS["web"]),
        "team": Field(kit.printed_teams[0].name, {team.name for team in kit.teams}),
        "name": Field(WORDS["sample_name"]),
        **{name: Field(getattr(GiftOptions, name), prose=name != "color") for name in _LETTER},
    }
    return SavedForm(place, look_fields(kit.paper) | fields | _LIST_FIELDS, ["logo", "subscribers"])


def _proofed(form: SavedForm, chosen: Chosen) -> str:
    """A digest of all in the form that a proof shows."""
    shown = {name: value for name, value in chosen.items() if name not in _LIST_FIELDS}
    return digest(repr([shown, list(form.file_names().get("logo", ()))]).encode())


def _game(chosen: Chosen) -> str:
    """A team has its own choice, so that a team of children starts with the kids' edition."""
    return str(chosen["roster_game" if chosen["audience"] == "roster" else "game"])


def _options(folder: KitFolder, chosen: Chosen) -> GiftOptions:
    return GiftOptions(
        team=chosen["team"],
        roster=chosen["team"] if chosen["audience"] == "roster" else None,
        basic=_game(chosen) == "basic",
        kids=_game(chosen) == "kids",
        web=chosen["web"] == "yes" or chosen["audience"] == "link",
        **{name: chosen[name].strip() for name in _LETTER},
        **vars(folder.look(chosen)),
    )


def _for_list(giving: GiftOptions, readers: Upload, chosen: Chosen) -> GiftOptions:
    """Add how the list is read. A tick that was made for an earlier list counts only if it fits this one."""
    causes = _causes(readers, chosen)
    return replace(
        giving,
        encoding=chosen["encoding"] or None,
        keep_lapsed=chosen["lapsed"] == "keep",
        accept=tuple(each.accept for each in causes if each.accept in chosen["accept"]),
        ignore=tuple(each.column for each in causes if each.column in chosen["ignore"]),
    )


def _causes(readers: Upload, chosen: Chosen) -> Sequence[HeldBack]:
    """Why readers are held back, with the causes that the user overrules, so that he can think again."""
    return _read_list(readers, GiftOptions(encoding=chosen["encoding"] or None)).held_back


@lru_cache(maxsize=2)
def _read_list(readers: Upload, giving: GiftOptions) -> Subscribers:
    try:
        return read_subscribers(readers, giving)
    except InputError as error:
        return Subscribers(problems=error.problems)


@pages.route("/gift", methods=SHOW_OR_SAVE)
def letter(folder: KitFolder) -> str:
    form = _form(folder).save()
    chosen, readers = form.saved(), form.file("subscribers")
    key, proof = next(iter(folder.records("proof").items()), ("", None))
    return render_template(
        "gift.html",
        form=form,
        chosen=chosen,
        readers=readers and _read_list(readers, _for_list(GiftOptions(), readers, chosen)),
        causes=readers and _causes(readers, chosen),
        key=key,
        proof=proof,
        outdated=proof and (proof.form != _proofed(form, chosen) or proof.kit not in folder.digests()),
    )


@pages.post("/gift/proof")
def prove(folder: KitFolder) -> Response:
    form = _form(folder)
    chosen = form.take()
    logo, options = form.file("logo"), _options(folder, chosen)
    name = chosen["name"] if chosen["audience"] == "readers" else ""

    def making(out: Path, progress: Progress) -> list[str]:
        with as_file(logo) if logo else nullcontext() as mark:
            made = gift_proof(folder.kit, name, replace(options, logo=mark))
        pictures = {f"{at}.png": png for at, png in enumerate(first_pages(made.pdf, PAGES_SHOWN))}
        write_files(out, {PROOF: made.pdf} | pictures)
        for earlier in list(folder.records("proof"))[EARLIER_PROOFS:]:
            folder.remove(earlier)
        return made.notes

    record = Record("proof", "proof", {}, form=_proofed(form, chosen))
    return start_record(folder, record, making, back=".letter", goal=".letter")


@pages.post("/gift/make")
def make(folder: KitFolder) -> Response:
    """The gifts are what the form shows, whichever proof was made last."""
    form = _form(folder)
    chosen = form.take()
    kit, logo, options, audience = folder.kit, form.file("logo"), _options(folder, chosen), chosen["audience"]
    readers = form.file("subscribers") if audience == "readers" else None
    holds = {"Team": kit.team(chosen["team"]).title, "Game": WORDS["games"][_game(chosen)]}
    if readers:
        holds, options = {"List": readers.name} | holds, _for_list(options, readers, chosen)
    elif audience == "readers":
        raise InputError("There is no list yet. Choose your newsletter's export of subscribers.")
    holds |= look_in_words(chosen)
    if options.message:
        holds["Words"] = f"“{shorten(options.message, 60, placeholder='…')}”"

    def making(out: Path, progress: Progress) -> list[str]:
        with as_file(logo) if logo else nullcontext() as mark:
            giving = replace(options, logo=mark)
            if readers:
                gifts = make_gifts(kit, readers, out, giving, progress=progress)
            elif giving.roster:
                gifts = roster_gifts(kit, giving.roster, out, giving, progress=progress)
            else:
                gifts = public_gift(kit, out, giving)
        held = [f"Held back, since {each.reason}: {', '.join(each.emails)}." for each in gifts.held_back]
        return [*held, *gifts.problems, *gifts.notes]

    return start_record(folder, Record("gifts", audience, holds), making, back=".letter", goal=".made")


@pages.get("/gifts")
def made(folder: KitFolder) -> str:
    record = folder.record(key := request.args["made"])
    pdfs = [name for name in record.files if name.endswith(".pdf")]
    ready = [name for name in pdfs if Path(name).parent.name != UNREADY_FOLDER]
    return render_template("gifts.html", key=key, record=record, ready=ready, unready=len(pdfs) - len(ready))
