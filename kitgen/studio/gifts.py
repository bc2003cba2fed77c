"""Proof a gift, and then make one for everyone on a list."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from kitgen.api.previewing import first_pages
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.gift import gift_proof, make_gifts
from kitgen.gift.making import MAIL_MERGE
from kitgen.studio.cards import picture
from kitgen.studio.gift_form import GiftForm
from kitgen.studio.kit_folders import GIFTS, subfolder
from kitgen.studio.state import Made, folder, open_kit, start_job, studio, uploads

pages = Blueprint("gifts", __name__)
PAGES_SHOWN = 2  # the cover, and the letter


@pages.get("/gift")
def form() -> str:
    open_kit()
    key = request.args.get("key", "")
    return render_template("gift.html", key=key, gift=studio().gifts.get(key) or GiftForm())


@pages.post("/gift")
def prove() -> Response:
    kit, before = open_kit(), studio().gifts.get(request.args.get("key", ""))
    typed = {
        name: request.form.get(name, "").strip() for name in ("name", "giver", "message", "team", "paper")
    }
    kept = before.logo if before and "keep_logo" in request.form else None
    gift = GiftForm(typed["name"], typed["giver"], typed["message"], typed["team"], typed["paper"])
    gift.logo = next(iter(uploads("logo")), kept)
    goal = url_for(".form", key=studio().gifts.add(gift))

    def work(progress: Progress) -> str:
        progress("Drawing the pages", 0, 1)
        with gift.giving() as giving:
            gift.proof = gift_proof(kit, gift.name, giving, paper=gift.paper)
        gift.pictures = first_pages(gift.proof.pdf, PAGES_SHOWN)
        return goal

    return start_job("Making a proof", goal, work)


@pages.get("/gift/<key>/proof.pdf")
def proof(key: str) -> Response:
    made = studio().gifts[key].proof or abort(404)
    return Response(made.pdf, mimetype="application/pdf", headers={"Content-Disposition": "attachment"})


@pages.get("/gift/<key>/<int:page>.png")
def proof_page(key: str, page: int) -> Response:
    pictures = studio().gifts[key].pictures
    return picture(pictures[page]) if page < len(pictures) else abort(404)


@pages.post("/gift/<key>")
def make_all(key: str) -> Response:
    held, kit, gift, out = studio(), open_kit(), studio().gifts[key], subfolder(folder(), GIFTS)
    if not (lists := uploads("subscribers")):
        raise InputError("There is no list yet. Choose your newsletter's export of subscribers.")
    goal = url_for(".made_all", key=key)

    def work(progress: Progress) -> str:
        with gift.giving() as giving:
            gifts = make_gifts(kit, lists[0], out, giving, paper=gift.paper, progress=progress)
        lapsed = [f"Lapsed addresses that were skipped: {gifts.lapsed:,}."] * bool(gifts.lapsed)
        files = [f"{GIFTS}/{name}" for name in (*gifts.files, MAIL_MERGE)]
        return f"{goal}?made={held.made.add(Made([*gifts.problems, *lapsed, *gifts.notes], files))}"

    return start_job("Making the gifts", url_for(".form", key=key), work)


@pages.get("/gift/<key>")
def made_all(key: str) -> str:
    open_kit()
    made = studio().made[request.args["made"]]
    return render_template("gifts.html", key=key, made=made, folder=folder() / GIFTS)
