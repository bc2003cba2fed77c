"""Check, draw and write many gifts, keeping those that are up to date, and say what went wrong for whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress
from kitgen.game.text.words import counted, listed
from kitgen.gift.edition import Edition
from kitgen.render.canvas.paper import in_batches
from kitgen.render.canvas.text import Faults, no_font_has
from kitgen.render.gift.drawing import GiftDrawer, Order, Proof, draw_batches
from kitgen.render.wording import Runaway
from kitgen.stats.log import name_rows
from kitgen.store.atomic import writing_to
from kitgen.store.folder import foreign_files, refuse_to_overwrite, write_files

PROOF = "proof.pdf"
UNREADY_FOLDER = "not-ready"
_BATCH = 10  # gifts written together; only whole files are ever seen
_WORTH_A_PROCESS = 40  # gifts: about what it costs to start one
_MOST_NAMED = 3  # faults of one kind


@dataclass
class Gifts:
    folder: Path
    files: list[str] = field(default_factory=list)  # in the list's order; in a dry run, those to be made
    made: int = 0
    kept: int = 0  # already there from an earlier run, and up to date
    lapsed: int = 0
    problems: list[str] = field(default_factory=list)  # one for each row that gets no gift
    notes: list[str] = field(default_factory=list)
    web_files: list[str] = field(default_factory=list)  # one for each of `files`, if they were asked for
    unready: list[str] = field(default_factory=list)  # gifts whose own name prints as boxes; not in `files`


class Recipient(NamedTuple):
    row: int  # in a list of subscribers; 0 for a player
    name: str
    file: str
    order: Callable[[], Order]  # so that all the gifts' words need never be held at once


def web_file(file: str) -> str:
    return file.removesuffix(".pdf") + ".html"


def proof_files(file: str, proof: Proof) -> dict[str, bytes]:
    """The PDF comes last, so that its being there shows that both are."""
    return ({web_file(file): proof.web} if proof.web else {}) | {file: proof.pdf}


class PrintRun:
    def __init__(self, edition: Edition, gifts: Gifts, progress: Progress) -> None:
        """What is made, and all that there is to say of it, goes into `gifts`."""
        self._edition, self._gifts, self._progress = edition, gifts, progress
        self._stamps: dict[Recipient, str] = {}  # of those whose gifts can be made
        self._groups: dict[Recipient, tuple[str, str]] = {}
        self._nameless: dict[Recipient, str] = {}  # the characters of their own name that no font has
        self._missing: dict[str, list[Recipient]] = defaultdict(list)  # by any other such character
        self._faults: dict[tuple[str, str], str] = {}

    def check(self, recipients: Sequence[Recipient]) -> list[Recipient]:
        """Returns those whose gifts will be ready to send."""
        gifts, type, errors = self._gifts, self._edition.look.type, list[str]()
        shared = self._take(type.take_faults())
        for at, each in enumerate(recipients):
            self._progress("Checking the gifts", at, len(recipients))
            try:
                order = each.order()
            except Runaway:
                raise
            except InputError as error:
                errors += error.problems
                gifts.problems.append(f"{f'Row {each.row}' if each.row else each.name}: {error}")
                continue
            self._stamps[each], self._groups[each] = order.stamp, order.teams
            if own := type.lacking(each.name):
                self._nameless[each] = own
            for character in set(type.lacking(shared + order.words + self._edition.look.title)) - set(own):
                self._missing[character].append(each)
        if not self._stamps:  # the fault is the letter's, so say it once
            raise InputError(*dict.fromkeys(errors))
        ready = [each for each in self._stamps if each not in self._nameless]
        gifts.files, gifts.unready = [each.file for each in ready], list(map(self._file, self._nameless))
        gifts.web_files = list(map(web_file, gifts.files)) if self._edition.shared_pages.web else []
        return ready

    def prove(self, force: bool) -> None:
        first = min(self._stamps, key=lambda each: each in self._nameless)
        proof, faults = GiftDrawer(self._edition.shared_pages).draw_with_faults(first.order())
        write_files(self._gifts.folder, proof_files(PROOF, proof), force=force, outdated=[web_file(PROOF)])
        self._take(faults)
        self._report()

    def make(self, force: bool, processes: int) -> None:
        gifts, shared = self._gifts, self._edition.shared_pages
        if not force:
            refuse_to_overwrite(gifts.folder, [*gifts.files, *gifts.unready, *gifts.web_files])
        stamps = {self._file(each): stamp for each, stamp in self._stamps.items()}
        kept = _already_made(gifts.folder, stamps, shared.web)
        # One team's cards and sheets then serve many gifts.
        due = sorted(
            (each for each in self._stamps if self._file(each) not in kept), key=self._groups.__getitem__
        )
        batches = list(in_batches(due, _BATCH))
        orders = ([each.order() for each in batch] for batch in batches)
        self._progress("Making the gifts", 0, len(due))
        with closing(draw_batches(shared, orders, min(processes, len(due) // _WORTH_A_PROCESS))) as drawn:
            for batch, results in zip(batches, drawn, strict=True):
                files: dict[str, bytes] = {}
                for each, (proof, faults) in zip(batch, results, strict=True):
                    files |= proof_files(self._file(each), proof)
                    self._take(faults)
                places = [f"{folder}{each.file}" for each in batch for folder in ("", f"{UNREADY_FOLDER}/")]
                write_files(gifts.folder, files, force=True, outdated=[*places, *map(web_file, places)])
                gifts.made += len(batch)
                self._progress("Making the gifts", gifts.made, len(due))
        gifts.kept = len(kept)
        self._report()

    def _file(self, recipient: Recipient) -> str:
        return f"{UNREADY_FOLDER}/" * (recipient in self._nameless) + recipient.file

    def _take(self, faults: Faults) -> str:
        """Keep the first few faults of each kind. Returns the missing characters."""
        for key, note in faults.notes.items():
            if sum(kind == key[0] for kind, _ in self._faults) < _MOST_NAMED:
                self._faults.setdefault(key, note)
        return faults.missing

    def _report(self) -> None:
        notes, in_names = self._gifts.notes, dict.fromkeys("".join(self._nameless.values()))
        elsewhere = {each: who for each, who in sorted(self._missing.items()) if each not in in_names}
        if in_names:
            count = len(self._nameless)
            outcome = (
                f"the name prints as boxes for {self._who(self._nameless)}, and "
                f"{counted(count, 'gift is', 'gifts are')} not ready to send"
            )
            if others := {each for character in in_names for each in self._missing.get(character, ())}:
                outcome += f". The same boxes show in the gifts for {self._who(others)}"
            notes.append(no_font_has("".join(in_names), outcome))
        if elsewhere:
            who = self._who({each for affected in elsewhere.values() for each in affected})
            notes.append(no_font_has("".join(elsewhere), f"a box is printed in its place for {who}"))
        notes += [*self._faults.values(), *self._edition.doubts]

    def _who(self, affected: Iterable[Recipient]) -> str:
        people = sorted(affected, key=lambda each: (each.row, anyascii(each.name).casefold()))
        if len(people) == len(self._stamps) > 1:
            return "everyone"
        return (
            name_rows(each.row for each in people)
            if people[0].row
            else listed([each.name for each in people])
        )


def _already_made(folder: Path, stamps: Mapping[str, str], web: bool) -> set[str]:
    parts = {file: {file, web_file(file)} if web else {file} for file in stamps}
    with writing_to(folder):
        found = {name for names in parts.values() for name in names if (folder / name).is_file()}
        found -= set(foreign_files(folder, found))
        whole = (file for file in stamps if found >= parts[file])
        return {file for file in whole if stamps[file].encode() in (folder / file).read_bytes()}
