"""Make the gifts: one for the public, one for each subscriber, one for each player of a team, or a proof."""

import gc
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.messages import option
from kitgen.game.naming import words_of
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Team
from kitgen.game.words import counted, listed
from kitgen.gift import GiftOptions
from kitgen.gift.edition import PUBLIC, WORDS, Edition, Proof
from kitgen.render.basic.page import team_pages_pdf
from kitgen.render.canvas.paper import in_batches
from kitgen.render.canvas.text import no_font_has
from kitgen.render.gift import Order
from kitgen.render.look import unmatched_pictures
from kitgen.render.order import TEAM_PAGES
from kitgen.render.wording import Runaway
from kitgen.render.workers import process_pool
from kitgen.stats.inputs import Source
from kitgen.stats.log import name_rows, quoted, some
from kitgen.stats.subscribers import HeldBack, Subscriber, Subscribers, read_subscribers
from kitgen.stats.tables.text import spreadsheet_csv
from kitgen.store.folder import KIT_FILE, foreign_files, our_pages, refuse_to_overwrite, slug, write_files
from kitgen.store.kit_file import KitSource, as_kit, folder_of

INDEX = "index.html"
PROOF = "proof.pdf"
MAIL_MERGE = "mail-merge.csv"
UNREADY_FOLDER = "not-ready"
_PUBLIC_FILES = (INDEX, PUBLIC, TEAM_PAGES.file, "gift.html")  # earlier releases wrote the last
_SUBSCRIBERS_FILE = re.compile(r".*-[0-9a-f]{12}\.(pdf|html)")
_BATCH = 10  # gifts written together; only whole files are ever seen
_WORTH_A_PROCESS = 60  # gifts: about what it costs to start one
_ALIKE = 0.82  # a slip of one letter in a word of six
_USUAL = GiftOptions()
_ELSEWHERE = "Choose another folder with " + option("out", spelled="-o") + "."
_workers_edition: list[Edition] = []  # a worker process has one


@dataclass
class Gifts:
    """What a run made, and all that there is to say of it."""

    folder: Path
    files: list[str] = field(default_factory=list)  # in the list's order; in a dry run, those to be made
    web_files: list[str] = field(default_factory=list)  # the pages for phones, if they were asked for
    unready: list[str] = field(default_factory=list)  # gifts with a name that prints wrongly; not in `files`
    written: list[str] = field(default_factory=list)  # every file of this run, made or kept
    made: int = 0
    kept: int = 0  # already there from an earlier run, and up to date
    removed: int = 0  # of an earlier run, for people who no longer get one
    lapsed: int = 0  # how many addresses were held back
    held_back: list[HeldBack] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # one for each bad row
    notes: list[str] = field(default_factory=list)


def gift_proof(kit: KitSource, name: str = "", giving: GiftOptions = _USUAL, **options: Any) -> Proof:
    """Draw one gift for the default team, and write it nowhere. With no name it is the public edition.

    With a `roster`, it is for the player of that name on that team, or else for its first.
    """
    name, giving = " ".join(name.split()), replace(giving, **options)
    edition = _edition(kit, replace(giving, public=not (name or giving.roster)))
    if giving.roster:
        order = edition.player_order(edition.team.player(name) if name else edition.team.players[0])
    elif name:
        order = edition.subscriber_order(Subscriber(0, "", name), edition.team, 1, 1)
    else:
        order = edition.public_order()
    proof = edition.draw(order)
    return replace(proof, notes=_check(edition, Path(), {PROOF: order}).notes + proof.notes)


def public_gift(kit: KitSource, out: str | Path, giving: GiftOptions = _USUAL, **options: Any) -> Gifts:
    """Make one edition for everybody. With `web` it is a folder for any static host, with every team's page.

    Children are shown only by their jerseys and numbers.
    """
    giving, out = replace(replace(giving, **options), public=True, roster=None), Path(out)
    edition, ours = _edition(kit, giving), our_pages(out)
    private = [name for name in (*ours, KIT_FILE) if Path(name).name not in _PUBLIC_FILES]
    if giving.web and (found := [name for name in private if (out / name).exists()]):
        raise InputError(f"{out} holds {some(found)}, which would be published too. " + _ELSEWHERE)
    orders = {PUBLIC: edition.public_order()}
    gifts, league = _check(edition, out, orders), {}
    if giving.web and gifts.files:
        title = kit_title(edition.kit)
        league[TEAM_PAGES.file] = team_pages_pdf(edition.pages, edition.look, title, edition.kids)
        gifts.notes += edition.look.type.take_notes()
    if not giving.dry_run:
        _write(edition, gifts, orders)
        earlier = ["gift.html", TEAM_PAGES.file] if INDEX in ours else ["gift.html"]
        write_files(out, league, force=giving.force, outdated=earlier)
        gifts.written += league
    gifts.files += league
    return gifts


def roster_gifts(
    kit: KitSource,
    team: str,
    out: str | Path,
    giving: GiftOptions = _USUAL,
    *,
    progress: Progress = quietly,
    **options: Any,
) -> Gifts:
    """Make one gift for each player of a team, with that player on its cover. They need no addresses."""
    edition = _edition(kit, replace(replace(giving, **options), public=False, roster=team))
    own, look, seen, orders = edition.team, edition.look, Counter[str](), {}
    for player in sorted(own.players, key=lambda player: anyascii(player.name).casefold()):
        seen[stem := f"{slug(own.title) or 'team'}-{slug(player.name) or 'player'}"] += 1
        file = f"{stem}_{seen[stem]}.pdf" if seen[stem] > 1 else f"{stem}.pdf"
        orders[file] = edition.player_order(player)
    gifts = _check(edition, Path(out), orders)
    gifts.notes += unmatched_pictures(edition.kit.teams, look)
    if look.photos and (without := [each.name for each in own.players if not look.photo(own, each)]):
        gifts.notes.append(f"There is no photo of {listed(without)}, so a jersey stands in its place.")
    _write(edition, gifts, orders, progress)
    return gifts


def make_gifts(
    kit: KitSource,
    subscribers: Source,
    out: str | Path,
    giving: GiftOptions = _USUAL,
    *,
    processes: int = 1,
    progress: Progress = quietly,
    **options: Any,
) -> Gifts:
    """Make a gift for each subscriber who wants mail, and the sheet from which a mail tool sends them.

    A second run keeps the gifts that are up to date, and removes those of people who no longer get one.
    With several `processes`, the calling script needs Python's usual `if __name__ == "__main__"` guard.
    """
    progress("Setting the shared pages", 0, 1)
    giving, out = replace(replace(giving, **options), public=False, roster=None), Path(out)
    edition, read = _edition(kit, giving), read_subscribers(subscribers, giving)
    people = {_file_name(person): person for person in read.people}
    removed, notes = 0, list[str]()
    if (people or read.held_back) and not giving.dry_run:
        removed, notes = _clear_earlier_run(out, people, giving.force)
    teams, doubts = favorite_teams(edition.kit, edition.team, read.people)
    orders, failures = {}, {}
    for at, (file, person) in enumerate(people.items(), 1):
        progress("Checking the gifts", at - 1, len(people))
        try:
            orders[file] = edition.subscriber_order(person, teams[person.team], at, len(people))
        except Runaway:
            raise
        except InputError as error:
            failures[person.row] = str(error)
    if not orders:  # a fault in the letter is said once, and not for every row
        raise InputError(*dict.fromkeys(failures.values()) or _why_nobody(read))
    gifts = _check(edition, out, orders)
    gifts.removed, gifts.lapsed, gifts.held_back = removed, read.lapsed, list(read.held_back)
    gifts.problems = [*read.problems, *(f"Row {row}: {failure}" for row, failure in failures.items())]
    gifts.notes[:0] = [*read.notes, *notes, *doubts]
    _write(edition, gifts, orders, progress, processes)
    if not giving.dry_run:
        sheet = _mail_merge({file: people[file] for file in gifts.files}, giving)
        write_files(out, {MAIL_MERGE: sheet}, force=True, private=[MAIL_MERGE])
        gifts.written.append(MAIL_MERGE)
    return gifts


def _edition(kit: KitSource, giving: GiftOptions) -> Edition:
    """Set up an edition, with the templates in the kit's own folder unless others are named."""
    return Edition(as_kit(kit), giving.beside(folder_of(kit)))


def _why_nobody(read: Subscribers) -> list[str]:
    nobody = "The list has nobody to make a gift for."
    if read.held_back:
        nobody += " If they do want mail, use " + option("accept") + " or " + option("keep-lapsed") + "."
    return [*read.problems, *map(str, read.held_back), nobody]


def _file_name(person: Subscriber) -> str:
    """The address keeps namesakes apart, and the file's name the same when the list is reordered."""
    mark = hashlib.sha256(person.email.casefold().encode()).hexdigest()[:12]
    return f"{slug(person.name).strip('-') or 'gift'}-{mark}.pdf"


def _web_file(file: str) -> str:
    """The page for phones is named for its PDF, but the public one is what a host serves for the folder."""
    return INDEX if file == PUBLIC else file.removesuffix(".pdf") + ".html"


def _clear_earlier_run(out: Path, wanted: Iterable[str], force: bool) -> tuple[int, list[str]]:
    """Remove the older sheet and proof, and the gifts that are not `wanted`. Returns how many, and notes.

    This comes before any drawing, so that a run that is stopped leaves nothing to send to those who left.
    """
    ours, stems = our_pages(out), {Path(file).stem for file in wanted}
    gone = [name for name in ours if _SUBSCRIBERS_FILE.fullmatch(name) and Path(name).stem not in stems]
    if ours:
        write_files(out, {}, outdated=[*gone, MAIL_MERGE, PROOF, _web_file(PROOF)], private=[MAIL_MERGE])
    refuse_to_overwrite(out, [] if force else [MAIL_MERGE])
    edited = [name for name in gone if (out / name).exists()]
    notes = [f"{out / name} was edited, so it stays, though its reader now gets no gift." for name in edited]
    return sum(name.endswith(".pdf") and name not in edited for name in gone), notes


def favorite_teams(
    kit: Kit, default: Team, people: Sequence[Subscriber]
) -> tuple[dict[str, Team], list[str]]:
    """Find the team for each favorite as it is written. One note for each doubt has all of its rows."""
    rows, teams, doubts = defaultdict(list), {"": default}, defaultdict(list)
    for person in people:
        rows[person.team].append(person.row)
    known = {"st": "saint"}  # each word of the teams' names, and each two run together
    for words in (words_of(team.title) for team in kit.teams):
        known |= {word: word for word in words} | {"".join(two): " ".join(two) for two in pairwise(words)}
    for written in filter(None, rows):
        words = [word for word in words_of(written) if word not in WORDS["teams"]["cheers"]]
        nearest = (get_close_matches(word, known, 1, _ALIKE) or [word] for word in words)
        respelled = [known.get(word, word) for [word] in nearest]
        sure = kit.teams_called(written) or kit.teams_called(" ".join(words))
        meant = sure or kit.teams_called(" ".join(respelled))
        teams[written] = meant[0] if len(meant) == 1 else default
        if len(meant) != 1:
            why = (
                f"could be {' or '.join(team.title for team in meant)}" if meant else "is no team of this kit"
            )
            doubts[f"{why}, so {default.title} was used"].append(written)
        elif not sure:
            doubts[f"was taken for {meant[0].title}"].append(written)
    notes = []
    for doubt, spellings in doubts.items():
        where = name_rows(sorted(row for written in spellings for row in rows[written])).capitalize()
        notes.append(f"{where}: the favorite ({some(list(map(quoted, spellings)))}) {doubt}.")
    return teams, notes


def _mail_merge(people: Mapping[str, Subscriber], giving: GiftOptions) -> bytes:
    """Make the sheet: the list's own columns, and then ours. `people` are by their file."""
    wanted = {"file": True, "web_file": giving.web, "lapsed": giving.keep_lapsed}
    added = list(filter(wanted.get, wanted))
    theirs = dict.fromkeys(name for person in people.values() for name in person.cells)
    header = [f"original {name}" if name.casefold() in added else name for name in theirs | {"email": None}]
    rows = [header + added]
    for file, person in people.items():
        # Brackets keep a spreadsheet from running an address as a formula, and leave it an address.
        email = f"<{person.email}>" if person.email.startswith(("=", "+", "-")) else person.email
        cells = dict.fromkeys(theirs, "") | dict(person.cells) | {"email": email}
        ours = {"file": file, "web_file": _web_file(file), "lapsed": person.lapsed}
        rows.append([*cells.values(), *(ours[name] for name in added)])
    # mailmerge guesses the dialect from the top of the file. It would take the apostrophe before a formula
    # for a quote unless all cells are quoted, and it crashes at a later straight quotation mark.
    curled = [[re.sub(r'"([^"]*)"', r"“\1”", cell).replace('"', "”") for cell in row] for row in rows]
    return spreadsheet_csv(curled, quote_all=True)


def _check(edition: Edition, out: Path, orders: Mapping[str, Order]) -> Gifts:
    """Sort the gifts, which are by their file, into those that are ready and those with a wrong name."""
    gifts, lacking = Gifts(out, notes=edition.notes()), cache(edition.look.type.lacking)
    unready = {file: order for file, order in orders.items() if any(map(lacking, order.names))}
    gifts.files = [file for file in orders if file not in unready]
    gifts.unready = [f"{UNREADY_FOLDER}/{file}" for file in unready]
    gifts.web_files = list(map(_web_file, gifts.files)) if edition.giving.web else []
    in_names = {letter for order in unready.values() for name in order.names for letter in lacking(name)}
    if in_names:
        rows = name_rows(order.row for order in unready.values() if order.row)
        outcome = f"{counted(len(unready), 'gift is', 'gifts are')} not ready"
        gifts.notes.append(no_font_has("".join(sorted(in_names)), f"{outcome} ({rows})" if rows else outcome))
    words = (f"{edition.look.title} {order.giver} {order.letter}" for order in orders.values())
    if others := set("".join(map(lacking, words))) - in_names:
        gifts.notes.append(no_font_has("".join(sorted(others)), "a box is printed in its place"))
    return gifts


def _write(
    edition: Edition,
    gifts: Gifts,
    orders: Mapping[str, Order],
    progress: Progress = quietly,
    processes: int = 1,
) -> None:
    """Write the gifts that are not up to date, or in a dry run only a proof of the first that is ready."""
    giving, folder = edition.giving, gifts.folder
    if INDEX in our_pages(folder) and not giving.public:
        raise InputError(f"{folder} is a folder for a link, and these gifts are private. " + _ELSEWHERE)
    placed = {file: orders[Path(file).name] for file in gifts.files + gifts.unready}
    if giving.dry_run:
        files, notes = _draw({PROOF: next(iter(placed.values()))}, edition)
        write_files(folder, files, force=giving.force, outdated=[_web_file(PROOF)])
        gifts.written, gifts.notes = list(files), gifts.notes + notes
        return
    gifts.written = [*placed, *map(_web_file, placed)] if giving.web else list(placed)
    refuse_to_overwrite(folder, [] if giving.force else gifts.written)
    unsound = {name for name in gifts.written if not (folder / name).exists()}
    unsound.update(foreign_files(folder, gifts.written))
    due = [
        file
        for file, order in placed.items()
        if {file, _web_file(file)} & unsound or order.stamp.encode() not in (folder / file).read_bytes()
    ]
    due.sort(key=lambda file: placed[file].teams[0].name)  # one team's cards and sheets then serve many gifts
    batches = [{file: placed[file] for file in batch} for batch in in_batches(due, _BATCH)]
    gifts.kept, processes = len(placed) - len(due), min(processes, len(due) // _WORTH_A_PROCESS)
    progress("Making the gifts", 0, len(due))
    with ExitStack() as at_the_end:
        drawn: Iterable[tuple[dict[str, bytes], list[str]]] = (_draw(batch, edition) for batch in batches)
        if processes > 1:
            pool = process_pool(processes, _set_up_worker, edition.kit, giving)
            at_the_end.callback(pool.shutdown, cancel_futures=True)
            drawn = pool.map(_draw, batches)
        for batch, (files, notes) in zip(batches, drawn, strict=True):
            names = [Path(file).name for file in batch]
            places = names + [f"{UNREADY_FOLDER}/{name}" for name in names]
            write_files(folder, files, force=True, outdated=[*places, *map(_web_file, places)])
            gifts.notes = list(dict.fromkeys(gifts.notes + notes))
            gifts.made += len(batch)
            progress("Making the gifts", gifts.made, len(due))


def _set_up_worker(kit: Kit, giving: GiftOptions) -> None:
    _workers_edition.append(Edition(kit, giving))


def _draw(orders: Mapping[str, Order], edition: Edition | None = None) -> tuple[dict[str, bytes], list[str]]:
    """Draw gifts, with the edition of this worker unless one is given. Returns their files, and notes."""
    files, notes = {}, []
    for file, order in orders.items():
        proof = (edition or _workers_edition[0]).draw(order)
        if proof.web:
            files[_web_file(file)] = proof.web
        files[file] = proof.pdf  # last, so that its being there shows that both are
        notes += proof.notes
    gc.collect(1)  # a finished PDF is a megabyte of new cycles, and our processes seldom collect
    return files, notes
