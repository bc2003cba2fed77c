"""Make the gifts: one for each subscriber, one for the public, or a proof."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Unpack

from kitgen.api.printing import LookOptions
from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Team
from kitgen.gift.edition import Edition, GiftOptions
from kitgen.render.canvas.paper import in_batches
from kitgen.render.gift.drawing import GiftDrawer, Order, Proof, draw_batches
from kitgen.stats.files.delimited import spreadsheet_csv
from kitgen.stats.files.sheets import Source
from kitgen.stats.subscribers import Subscriber, Subscribers, read_subscribers
from kitgen.store.atomic import writing_to
from kitgen.store.folder import foreign_files, refuse_to_overwrite, slug, write_files
from kitgen.store.kit_file import KitSource

MAIL_MERGE = "mail-merge.csv"
PROOF = "proof.pdf"
PUBLIC = "gift.pdf"
_BATCH = 10  # gifts written together; only whole files are ever seen
_WORTH_A_PROCESS = 25  # gifts: about what it costs to start one
_USUAL = GiftOptions()


@dataclass
class Gifts:
    folder: Path
    files: list[str] = field(default_factory=list)  # in the list's order; in a dry run, those to be made
    made: int = 0
    kept: int = 0  # already there from an earlier run, and up to date
    lapsed: int = 0
    problems: list[str] = field(default_factory=list)  # one for each row that gets no gift
    notes: list[str] = field(default_factory=list)


class _Place(NamedTuple):
    """A subscriber's place in the edition."""

    number: int
    total: int
    person: Subscriber
    team: Team
    file: str

    def order(self, edition: Edition) -> Order:
        return edition.order(self.person, self.team, self.number, self.total)

    def about(self, notes: Sequence[str]) -> list[str]:
        return [f"Row {self.person.row}: " + note for note in notes]


def gift_proof(
    kit: KitSource, name: str = "", giving: GiftOptions = _USUAL, **options: Unpack[LookOptions]
) -> Proof:
    """One gift for the default team, written nowhere. With no name it is the unpersonalized edition."""
    edition, person = Edition(kit, giving, options), Subscriber(0, "", " ".join(name.split()))
    number = 1 if person.name else 0
    pdf, notes = GiftDrawer(edition.shared_pages).draw(
        edition.order(person, edition.default_team, number, number)
    )
    return Proof(pdf, list(dict.fromkeys(edition.take_notes() + notes)))


def public_gift(
    kit: KitSource,
    out: str | Path,
    giving: GiftOptions = _USUAL,
    *,
    force: bool = False,
    **options: Unpack[LookOptions],
) -> Gifts:
    """One edition with no name and no number, for a download link."""
    proof = gift_proof(kit, "", giving, **options)
    write_files(Path(out), {PUBLIC: proof.pdf}, force=force)
    return Gifts(Path(out), [PUBLIC], made=1, notes=proof.notes)


def make_gifts(
    kit: KitSource,
    subscribers: Source,
    out: str | Path,
    giving: GiftOptions = _USUAL,
    *,
    keep_lapsed: bool = False,
    dry_run: bool = False,
    force: bool = False,
    processes: int = 1,
    progress: Progress = quietly,
    encoding: str | None = None,
    **options: Unpack[LookOptions],
) -> Gifts:
    """Gifts that are already in `out` and up to date are kept, so a second run resumes the first.

    A dry run checks every row, and writes only proof.pdf. With several `processes`, the calling script
    needs Python's usual `if __name__ == "__main__"` guard.
    """
    listed = read_subscribers(subscribers, keep_lapsed=keep_lapsed, encoding=encoding)
    if not listed.people:
        nobody = "The list has nobody to make a gift for."
        if listed.lapsed:
            nobody += f" {listed.lapsed} have lapsed: add " + option("keep-lapsed") + " to include them."
        raise InputError(*listed.problems, nobody)
    progress("Setting the shared pages", 0, 1)
    edition = Edition(kit, giving, options)
    gifts = Gifts(Path(out), lapsed=listed.lapsed, problems=list(listed.problems))
    gifts.notes = [*listed.notes, *edition.take_notes()]
    places = list(_places(edition, listed.people, gifts))
    by_team = sorted(places, key=lambda place: place.team.name)  # so that one team's pages serve many
    stamps = _check(edition, by_team, gifts, progress)
    if not stamps:  # the fault is the letter's, so say it once
        raise InputError(*dict.fromkeys(each.partition(": ")[2] for each in gifts.problems[-len(places) :]))
    places = [place for place in places if place.file in stamps]
    gifts.files = [place.file for place in places]
    if dry_run:
        proof = GiftDrawer(edition.shared_pages).draw(places[0].order(edition))
        write_files(gifts.folder, {PROOF: proof.pdf}, force=force)
        gifts.notes += places[0].about(proof.notes)
    else:
        if not force:
            refuse_to_overwrite(gifts.folder, [MAIL_MERGE, *stamps])
        kept = _already_made(gifts.folder, stamps)
        due = [place for place in by_team if place.file in stamps and place.file not in kept]
        _make(edition, due, gifts, processes, progress)
        write_files(gifts.folder, {MAIL_MERGE: _mail_merge(listed, places)}, force=True)
        gifts.kept = len(kept)
    gifts.notes = list(dict.fromkeys(gifts.notes))
    return gifts


def _places(edition: Edition, people: Sequence[Subscriber], gifts: Gifts) -> Iterator[_Place]:
    teams = {"": edition.default_team}
    for number, person in enumerate(people, 1):
        if person.team not in teams:
            try:
                teams[person.team] = edition.kit.team(person.team)
            except InputError as error:
                teams[person.team] = edition.default_team
                gifts.notes.append(f"Row {person.row}: {error} Whoever named it gets {teams[''].title}.")
        # The address keeps namesakes apart, and the file's name the same when the list is reordered.
        mark = hashlib.sha256(person.email.casefold().encode()).hexdigest()[:12]
        file = f"{slug(person.name).strip('-') or 'gift'}-{mark}.pdf"
        yield _Place(number, len(people), person, teams[person.team], file)


def _check(edition: Edition, places: Sequence[_Place], gifts: Gifts, progress: Progress) -> dict[str, str]:
    """The stamp of each gift that can be made, by its file."""
    stamps = {}
    for at, place in enumerate(places):
        progress("Checking the rows", at, len(places))
        try:
            stamps[place.file] = place.order(edition).stamp
        except InputError as error:
            gifts.problems.append(f"Row {place.person.row}: {error}")
        gifts.notes += place.about(edition.take_notes())
    return stamps


def _already_made(folder: Path, stamps: Mapping[str, str]) -> set[str]:
    with writing_to(folder):
        found = {file for file in stamps if (folder / file).is_file()}
        found -= set(foreign_files(folder, found))
        return {file for file in found if stamps[file].encode() in (folder / file).read_bytes()}


def _make(edition: Edition, due: Sequence[_Place], gifts: Gifts, processes: int, progress: Progress) -> None:
    batches = list(in_batches(due, _BATCH))
    orders = ([place.order(edition) for place in batch] for batch in batches)
    drawn = draw_batches(edition.shared_pages, orders, min(processes, len(due) // _WORTH_A_PROCESS))
    progress("Making the gifts", 0, len(due))
    with closing(drawn):
        for batch, proofs in zip(batches, drawn, strict=True):
            pairs = list(zip(batch, proofs, strict=True))
            write_files(gifts.folder, {place.file: proof.pdf for place, proof in pairs}, force=True)
            gifts.notes += [note for place, proof in pairs for note in place.about(proof.notes)]
            gifts.made += len(batch)
            progress("Making the gifts", gifts.made, len(due))


def _mail_merge(listed: Subscribers, places: Sequence[_Place]) -> bytes:
    columns = [f"original {name}" if name.casefold() == "file" else name for name in listed.columns]
    return spreadsheet_csv([(*columns, "file"), *((*place.person.cells, place.file) for place in places)])
