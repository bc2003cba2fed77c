"""Make the gifts: one for each subscriber, one for each player of a team, one for the public, or a proof."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from anyascii import anyascii

from kitgen.api.printing import LookOptions, unmatched_pictures
from kitgen.game.errors import InputError
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.game.text.words import listed
from kitgen.gift.edition import Edition, GiftOptions
from kitgen.gift.mail_merge import MAIL_MERGE as MAIL_MERGE
from kitgen.gift.mail_merge import mail_merge_csv
from kitgen.gift.print_run import PROOF as PROOF
from kitgen.gift.print_run import Gifts as Gifts
from kitgen.gift.print_run import PrintRun, Recipient, proof_files, web_file
from kitgen.render.gift.drawing import GiftDrawer, Proof
from kitgen.stats.files.sheets import Source
from kitgen.stats.log import name_rows, quoted
from kitgen.stats.subscribers import Subscriber, read_subscribers
from kitgen.store.folder import refuse_to_overwrite, slug, write_files
from kitgen.store.kit_file import KitSource

PUBLIC = "gift.pdf"
_USUAL = GiftOptions()
_MOST_QUOTED = 5  # spellings, in one note


def gift_proof(
    kit: KitSource,
    name: str = "",
    giving: GiftOptions = _USUAL,
    *,
    roster: str = "",
    **options: Unpack[LookOptions],
) -> Proof:
    """One gift for the default team, written nowhere. With no name it is the unpersonalized edition.

    With a `roster`, it is for the player of that name on that team, or else for its first.
    """
    edition, name = Edition(kit, giving, options, roster), " ".join(name.split())
    team, number = edition.default_team, 1 if name else 0
    if roster:
        order = edition.player_order(team.player(name) if name else team.players[0])
    else:
        order = edition.order(Subscriber(0, "", name), team, number, number)
    proof = GiftDrawer(edition.shared_pages).draw(order)
    proof.notes[:] = dict.fromkeys(edition.doubts + edition.take_notes() + proof.notes)
    return proof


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
    write_files(Path(out), proof_files(PUBLIC, proof), force=force, outdated=[web_file(PUBLIC)])
    return Gifts(Path(out), [PUBLIC], made=1, notes=proof.notes, web_files=[web_file(PUBLIC)] * giving.web)


def roster_gifts(
    kit: KitSource,
    team: str,
    out: str | Path,
    giving: GiftOptions = _USUAL,
    *,
    dry_run: bool = False,
    force: bool = False,
    progress: Progress = quietly,
    **options: Unpack[LookOptions],
) -> Gifts:
    """One gift for each player of a team, with that player on its cover. They need no addresses."""
    if not team.strip():
        raise InputError(option("roster") + " is blank. Name the team whose players get the gifts.")
    edition = Edition(kit, giving, options, team)
    own, look, seen, recipients = edition.default_team, edition.look, Counter[str](), []
    for player in sorted(own.players, key=lambda player: anyascii(player.name).casefold()):
        seen[stem := f"{slug(own.title) or 'team'}-{slug(player.name) or 'player'}"] += 1
        file = stem + f"_{seen[stem]}" * (seen[stem] > 1) + ".pdf"
        recipients.append(Recipient(0, player.name, file, partial(edition.player_order, player)))
    gifts = Gifts(Path(out), notes=unmatched_pictures(edition.kit.teams, look))
    if look.photos and (without := [each.name for each in own.players if not look.photo(own, each)]):
        gifts.notes.append(f"There is no photo of {listed(without)}, so a jersey stands in its place.")
    run = PrintRun(edition, gifts, progress)
    run.check(recipients)
    if dry_run:
        run.prove(force)
    else:
        run.make(force, processes=1)
    return gifts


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

    A dry run checks every row, and writes only a proof. With several `processes`, the calling script
    needs Python's usual `if __name__ == "__main__"` guard.
    """
    read = read_subscribers(subscribers, keep_lapsed=keep_lapsed, encoding=encoding)
    if not read.people:
        nobody = "The list has nobody to make a gift for."
        if read.lapsed:
            nobody += f" {read.lapsed} have lapsed: add " + option("keep-lapsed") + " to include them."
        raise InputError(*read.problems, nobody)
    progress("Setting the shared pages", 0, 1)
    edition = Edition(kit, giving, options)
    teams, notes = _favorite_teams(edition, read.people)
    gifts = Gifts(Path(out), lapsed=read.lapsed, problems=list(read.problems), notes=[*read.notes, *notes])
    people = {_file_name(person): person for person in read.people}
    run = PrintRun(edition, gifts, progress)
    ready = run.check(
        [
            Recipient(
                each.row, each.name, file, partial(edition.order, each, teams[each.team], at, len(people))
            )
            for at, (file, each) in enumerate(people.items(), 1)
        ]
    )
    sheet, notes = mail_merge_csv(read.columns, {each.file: people[each.file] for each in ready}, giving.web)
    gifts.notes += notes
    if dry_run:
        run.prove(force)
    else:
        refuse_to_overwrite(gifts.folder, [] if force else [MAIL_MERGE])
        run.make(force, processes)
        write_files(gifts.folder, {MAIL_MERGE: sheet}, force=True)
    return gifts


def _file_name(person: Subscriber) -> str:
    """The address keeps namesakes apart, and the file's name the same when the list is reordered."""
    mark = hashlib.sha256(person.email.casefold().encode()).hexdigest()[:12]
    return f"{slug(person.name).strip('-') or 'gift'}-{mark}.pdf"


def _favorite_teams(edition: Edition, people: Sequence[Subscriber]) -> tuple[dict[str, Team], list[str]]:
    """The team for each favorite as it is written, and one note for each doubt, with all of its rows."""
    default, rows = edition.default_team, defaultdict(list)
    for person in people:
        rows[person.team].append(person.row)
    teams, doubts = {"": default}, defaultdict(list)
    for written in filter(None, rows):
        meant, guessed = edition.favorites.meant(written)
        teams[written] = meant[0] if len(meant) == 1 else default
        if len(meant) != 1:
            titles = " or ".join(team.title for team in meant)
            why = f"could be {titles}" if meant else "is no team of this kit"
            doubts[f"{why}, so {default.title} was used"].append(written)
        elif guessed:
            doubts[f"was taken for {meant[0].title}"].append(written)
    notes = []
    for doubt, spellings in doubts.items():
        where = name_rows(sorted(row for written in spellings for row in rows[written])).capitalize()
        shown = ", ".join(map(quoted, spellings[:_MOST_QUOTED])) + ", …" * (len(spellings) > _MOST_QUOTED)
        notes.append(f"{where}: the favorite ({shown}) {doubt}.")
    return teams, notes
