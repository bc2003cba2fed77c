"""Make the gifts: one for the public, one for each subscriber, one for each player of a team, or a proof."""

import gc
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.game.text.naming import words_of
from kitgen.game.text.words import counted, listed
from kitgen.gift.edition import PUBLIC, WORDS, Edition, Proof
from kitgen.gift.options import GiftOptions
from kitgen.render.basic.page import team_pages_pdf
from kitgen.render.canvas.paper import in_batches
from kitgen.render.canvas.text import no_font_has
from kitgen.render.gift import Order
from kitgen.render.look import unmatched_pictures
from kitgen.render.order import TEAM_PAGES
from kitgen.render.wording import Runaway
from kitgen.render.workers import process_pool
from kitgen.stats.files.text import spreadsheet_csv
from kitgen.stats.inputs import Source
from kitgen.stats.log import name_rows, quoted, some
from kitgen.stats.subscribers import HeldBack, Subscriber, Subscribers, read_subscribers
from kitgen.store.atomic import writing_to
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
_MOST_FAULTS = 6  # notes about drawing, in one run
_ALIKE = 0.82  # a slip of one letter in a word of six
_USUAL = GiftOptions()
_Drawn = tuple[dict[str, bytes], list[str]]  # the files of some gifts, and notes on them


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


class _Recipient(NamedTuple):
    row: int  # in a list of subscribers; 0 for anyone else
    name: str
    file: str
    order: Callable[[], Order]  # which may fail for this one alone


def gift_proof(kit: KitSource, name: str = "", giving: GiftOptions = _USUAL, **options: Any) -> Proof:
    """Draw one gift for the default team, and write it nowhere. With no name it is the public edition.

    With a `roster`, it is for the player of that name on that team, or else for its first.
    """
    name, roster = " ".join(name.split()), options.pop("roster", giving.roster) or None
    edition = _edition(kit, giving, options, roster=roster, public=not (name or roster))
    team = edition.team
    if roster:
        order = partial(edition.player_order, team.player(name) if name else team.players[0])
    elif name:
        order = partial(edition.subscriber_order, Subscriber(0, "", name), team, 1, 1)
    else:
        order = partial(edition.public_order)
    run = _Run(edition, Path(), [_Recipient(0, name or "the public", PROOF, order)], quietly)
    proof = edition.draw(order())
    return replace(proof, notes=run.gifts.notes + proof.notes)


def public_gift(kit: KitSource, out: str | Path, giving: GiftOptions = _USUAL, **options: Any) -> Gifts:
    """Make one edition for everybody. With `web` it is a folder for any static host, with every team's page.

    Children are shown only by their jerseys and numbers.
    """
    edition, out = _edition(kit, giving, options, public=True), Path(out)
    giving, ours = edition.giving, our_pages(out)
    private = [name for name in ours if Path(name).name not in _PUBLIC_FILES]
    if giving.web and (private or (out / KIT_FILE).exists()):
        _refuse_to_mix(f"{out} holds {some(private or [KIT_FILE])}, which would be published too", giving)
    run = _Run(edition, out, [_Recipient(0, "the public", PUBLIC, edition.public_order)], quietly)
    gifts, league = run.gifts, {}
    if giving.web and gifts.files:
        league[TEAM_PAGES.file] = team_pages_pdf(
            edition.pages, edition.look, kit_title(edition.kit), giving.kids
        )
        gifts.notes += edition.look.type.take_notes()
    if edition.anonymous:
        gifts.notes.append("This edition shows children only by their jerseys and numbers.")
    if not giving.dry_run:
        run.write(processes=1)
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
    edition = _edition(kit, giving, options, roster=team)
    own, look, seen, recipients = edition.team, edition.look, Counter[str](), []
    for player in sorted(own.players, key=lambda player: anyascii(player.name).casefold()):
        seen[stem := f"{slug(own.title) or 'team'}-{slug(player.name) or 'player'}"] += 1
        file = f"{stem}_{seen[stem]}.pdf" if seen[stem] > 1 else f"{stem}.pdf"
        recipients.append(_Recipient(0, player.name, file, partial(edition.player_order, player)))
    run = _Run(edition, Path(out), recipients, progress)
    run.gifts.notes += unmatched_pictures(edition.kit.teams, look)
    if look.photos and (without := [each.name for each in own.players if not look.photo(own, each)]):
        run.gifts.notes.append(f"There is no photo of {listed(without)}, so a jersey stands in its place.")
    run.write(processes=1)
    return run.gifts


def read_list(subscribers: Source, giving: GiftOptions = _USUAL) -> Subscribers:
    """Read a list of subscribers, to see who would get a gift and who would be held back."""
    return read_subscribers(
        subscribers,
        keep_lapsed=giving.keep_lapsed,
        accept=giving.accept,
        ignore=giving.ignore,
        encoding=giving.encoding,
    )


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
    edition, out = _edition(kit, giving, options), Path(out)
    giving, read = edition.giving, read_list(subscribers, edition.giving)
    people = {_file_name(person): person for person in read.people}
    removed, notes = 0, list[str]()
    if (people or read.held_back) and not giving.dry_run:
        removed, notes = _clear_earlier_run(out, people, giving.force)
    if not people:
        raise InputError(*read.problems, *map(str, read.held_back), _nobody(read))
    teams, doubts = favorite_teams(edition.kit, edition.team, read.people)
    recipients = [
        _Recipient(
            each.row,
            each.name,
            file,
            partial(edition.subscriber_order, each, teams[each.team], at, len(people)),
        )
        for at, (file, each) in enumerate(people.items(), 1)
    ]
    run = _Run(edition, out, recipients, progress)
    gifts = run.gifts
    sheet, unsendable = _mail_merge(read.columns, {file: people[file] for file in gifts.files}, giving)
    gifts.removed, gifts.lapsed, gifts.held_back = removed, read.lapsed, list(read.held_back)
    gifts.problems[:0] = read.problems
    gifts.notes[:0] = [*read.notes, *notes, *doubts, *unsendable]
    run.write(processes)
    if not giving.dry_run:
        write_files(out, {MAIL_MERGE: sheet}, force=True, private=[MAIL_MERGE])
        gifts.written.append(MAIL_MERGE)
    return gifts


def _edition(
    kit: KitSource,
    giving: GiftOptions,
    options: Mapping[str, Any],
    *,
    roster: str | None = None,
    public: bool = False,
) -> Edition:
    """Set up an edition of one kind, with the templates in the kit's own folder unless others are named."""
    giving = replace(giving, **{**options, "roster": roster, "public": public})
    return Edition(as_kit(kit), giving.beside(folder_of(kit)))


def _nobody(read: Subscribers) -> str:
    nobody = "The list has nobody to make a gift for."
    if not read.held_back:
        return nobody
    return (
        f"{nobody} If they do want mail, use "
        + option("accept")
        + ", "
        + option("ignore")
        + " or "
        + option("keep-lapsed")
        + "."
    )


def _file_name(person: Subscriber) -> str:
    """The address keeps namesakes apart, and the file's name the same when the list is reordered."""
    mark = hashlib.sha256(person.email.casefold().encode()).hexdigest()[:12]
    return f"{slug(person.name).strip('-') or 'gift'}-{mark}.pdf"


def _web_file(file: str) -> str:
    """The page for phones is named for its PDF, but the public one is what a host serves for the folder."""
    return INDEX if file == PUBLIC else file.removesuffix(".pdf") + ".html"


def _unready(file: str) -> str:
    return f"{UNREADY_FOLDER}/{file}"


def _refuse_to_mix(reason: str, giving: GiftOptions) -> None:
    if not giving.force:
        raise InputError(f"{reason}. Choose another folder with " + option("out", spelled="-o") + ".")


def _clear_earlier_run(out: Path, wanted: Iterable[str], force: bool) -> tuple[int, list[str]]:
    """Remove the older sheet and proof, and the gifts that are not `wanted`. Returns how many, and notes.

    This comes before any drawing, so that a run that is stopped leaves nothing to send to those who left.
    """
    ours, stems = our_pages(out), {Path(file).stem for file in wanted}
    gone = [name for name in ours if _SUBSCRIBERS_FILE.fullmatch(name) and Path(name).stem not in stems]
    if ours:
        write_files(out, {}, outdated=[*gone, MAIL_MERGE, PROOF, _web_file(PROOF)])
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


def _mail_merge(
    columns: Sequence[str], people: Mapping[str, Subscriber], giving: GiftOptions
) -> tuple[bytes, list[str]]:
    """Make the sheet: the list's own columns, and then ours. `people` are by their file.

    An address that a spreadsheet would run cannot be defused without changing it, so it is left to a note.
    """
    wanted = {
        "email": "email" not in columns,
        "file": True,
        "web_file": giving.web,
        "lapsed": giving.keep_lapsed,
    }
    added = [name for name in wanted if wanted[name]]
    taken = {"file", "web_file", *added} - {"email"}
    rows, notes = [[f"original {name}" if name.casefold() in taken else name for name in columns] + added], []
    for file, person in people.items():
        if person.email.startswith(("=", "+", "-")):
            notes.append(
                f"Row {person.row}: a spreadsheet would run {person.email} as a formula, so it is not in "
                f"{MAIL_MERGE}. Send {file} to that address yourself."
            )
            continue
        ours = {"email": person.email, "file": file, "web_file": _web_file(file), "lapsed": person.lapsed}
        own = [
            person.email if name == "email" else cell
            for name, cell in zip(columns, person.cells, strict=True)
        ]
        rows.append(own + [ours[name] for name in added])
    # mailmerge guesses the dialect from the top of the file. It would take the apostrophe before a formula
    # for a quote unless all cells are quoted, and it crashes at a later straight quotation mark.
    curled = [[re.sub(r'"([^"]*)"', r"“\1”", cell).replace('"', "”") for cell in row] for row in rows]
    return spreadsheet_csv(curled, quote_all=True), notes


class _Run:
    """Checks many gifts, and then draws and writes those that are not up to date."""

    def __init__(
        self, edition: Edition, out: Path, recipients: Sequence[_Recipient], progress: Progress
    ) -> None:
        self._edition, self._progress = edition, progress
        self.gifts = gifts = Gifts(out, notes=edition.doubts())
        self.orders: dict[str, Order] = {}  # by file
        lacking = cache(edition.look.type.lacking)
        in_names: dict[_Recipient, str] = {}  # the characters that no font has
        elsewhere, errors = "", list[str]()
        for at, each in enumerate(recipients):
            progress("Checking the gifts", at, len(recipients))
            try:
                order = each.order()
            except Runaway:
                raise
            except InputError as error:
                errors += error.problems
                gifts.problems.append(f"{f'Row {each.row}' if each.row else each.name}: {error}")
                continue
            if missing := "".join(map(lacking, order.names)):
                in_names[each] = missing
            elsewhere += edition.look.type.lacking(f"{edition.look.title} {order.giver} {order.letter}")
            file = _unready(each.file) if missing else each.file
            (gifts.unready if missing else gifts.files).append(file)
            self.orders[file] = order
        if not self.orders:  # the fault is the letter's, so say it once
            raise InputError(*dict.fromkeys(errors))
        if edition.giving.web:
            gifts.web_files = list(map(_web_file, gifts.files))
        self._note_missing(in_names, elsewhere)

    def _note_missing(self, in_names: Mapping[_Recipient, str], elsewhere: str) -> None:
        characters = "".join(dict.fromkeys("".join(in_names.values())))
        if characters:
            rows = [each.row for each in in_names if each.row]
            who = name_rows(rows) if rows else some([each.name for each in in_names])
            gifts = counted(len(in_names), "gift is", "gifts are")
            outcome = f"a name prints wrongly for {who}, and {gifts} not ready"
            self.gifts.notes.append(no_font_has(characters, outcome))
        if others := "".join(sorted(set(elsewhere) - set(characters))):
            self.gifts.notes.append(no_font_has(others, "a box is printed in its place"))

    def write(self, processes: int) -> None:
        """Write the gifts, or in a dry run only a proof of the first that is ready."""
        gifts, giving = self.gifts, self._edition.giving
        if INDEX in our_pages(gifts.folder) and not giving.public:
            _refuse_to_mix(f"{gifts.folder} is a folder for a link, and these gifts are private", giving)
        if giving.dry_run:
            first = self.orders[(gifts.files + gifts.unready)[0]]
            files, notes = _draw({PROOF: first}, self._edition)
            write_files(gifts.folder, files, force=giving.force, outdated=[_web_file(PROOF)])
            gifts.written, gifts.notes = list(files), gifts.notes + notes
            return
        gifts.written = [*self.orders, *map(_web_file, self.orders)] if giving.web else list(self.orders)
        refuse_to_overwrite(gifts.folder, [] if giving.force else gifts.written)
        kept = self._up_to_date()
        # One team's cards and sheets then serve many gifts.
        due = sorted(self.orders.keys() - kept, key=lambda file: (self.orders[file].teams[0].name, file))
        batches = [{file: self.orders[file] for file in batch} for batch in in_batches(due, _BATCH)]
        faults: dict[str, None] = {}
        self._progress("Making the gifts", 0, len(due))
        with _drawing(self._edition, batches, min(processes, len(due) // _WORTH_A_PROCESS)) as drawn:
            for batch, (files, notes) in zip(batches, drawn, strict=True):
                places = [place for file in batch for place in (Path(file).name, _unready(Path(file).name))]
                write_files(gifts.folder, files, force=True, outdated=[*places, *map(_web_file, places)])
                faults |= dict.fromkeys(notes)
                gifts.made += len(batch)
                self._progress("Making the gifts", gifts.made, len(due))
        gifts.kept = len(kept)
        gifts.notes += list(faults)[:_MOST_FAULTS]

    def _up_to_date(self) -> set[str]:
        """The gifts that an earlier run left whole, and with the stamps that they would have now."""
        folder, web = self.gifts.folder, self._edition.giving.web
        with writing_to(folder):
            found = {name for name in self.gifts.written if (folder / name).is_file()}
            found -= set(foreign_files(folder, found))
            whole = (file for file in self.orders if file in found and (not web or _web_file(file) in found))
            return {
                file for file in whole if self.orders[file].stamp.encode() in (folder / file).read_bytes()
            }


@contextmanager
def _drawing(
    edition: Edition, batches: Sequence[Mapping[str, Order]], processes: int
) -> Iterator[Iterator[_Drawn]]:
    """Draw the batches in order, in this process or in several."""
    if processes <= 1:
        yield (_draw(batch, edition) for batch in batches)
        return
    pool = process_pool(processes, _set_up_worker, edition.kit, edition.giving)
    try:
        yield pool.map(_draw, batches)
    finally:
        pool.shutdown(cancel_futures=True)


_workers_edition: list[Edition] = []  # a worker process has one


def _set_up_worker(kit: Kit, giving: GiftOptions) -> None:
    _workers_edition.append(Edition(kit, giving))


def _draw(orders: Mapping[str, Order], edition: Edition | None = None) -> _Drawn:
    files, notes = {}, []
    for file, order in orders.items():
        proof = (edition or _workers_edition[0]).draw(order)
        if proof.web:
            files[_web_file(file)] = proof.web
        files[file] = proof.pdf  # last, so that its being there shows that both are
        notes += proof.notes
    gc.collect()  # a finished PDF is a megabyte of cycles, and our processes seldom collect
    return files, notes
