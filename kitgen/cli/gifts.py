"""`kitgen gift`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen.cli.console import AsJson, KitFolder, progress_bar, say, say_aside, say_json, warn
from kitgen.game.errors import InputError
from kitgen.game.words import counted, listed
from kitgen.gift import GiftOptions

_MOST_PROCESSES = 4  # each holds its own copy of the kit and the fonts


def gift_command(
    kit: KitFolder,
    giving: GiftOptions,
    subscribers: Annotated[
        Path | None,
        typer.Argument(metavar="[SUBSCRIBERS]", help="Your list, as exported. An email column is enough."),
    ] = None,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="Where to write.")] = Path(
        "output/gifts"
    ),
    as_json: AsJson = False,
) -> None:
    """Make the game into a gift: for a link, for each subscriber or for each player. Nothing is sent."""
    from kitgen.gift import making

    with progress_bar() as progress:
        if giving.roster:
            if subscribers or giving.public:
                raise InputError("--roster makes a gift for each player. Leave out the list, and --public.")
            gifts = making.roster_gifts(kit, giving.roster, out, giving, progress=progress)
        elif giving.public:
            gifts = making.public_gift(kit, out, giving)
            if subscribers:
                gifts.notes.append("--public makes one edition for everybody, so the list was not read.")
        elif subscribers:
            processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
            gifts = making.make_gifts(kit, subscribers, out, giving, processes=processes, progress=progress)
        else:
            raise InputError(
                "Name your list of subscribers. Or add --public for one edition that needs none, "
                "or --roster TEAM for a gift for each player."
            )
    warn(gifts.notes)
    for problem in gifts.problems:
        say_aside(f"Skipped: {problem}")
    for cause in gifts.held_back:
        say_aside(str(cause))
    if gifts.held_back:
        say_aside('If any of them do want mail, add --accept "COLUMN=VALUE" or --ignore COLUMN.')
    if as_json:
        say_json(asdict(gifts))
        return
    by_name = giving.public and gifts.files
    made = listed(gifts.web_files + gifts.files) if by_name else counted(len(gifts.files), "gift")
    say(f"A real run would write {made} in {out}." if giving.dry_run else f"Wrote {made} in {out}.")
    if gifts.unready:
        where = "" if giving.dry_run else f" Look in {out / making.UNREADY_FOLDER}."
        say(f"Not ready: {counted(len(gifts.unready), 'gift')} with a name that prints wrongly.{where}")
    if gifts.kept:
        say(f"{gifts.kept:,} had been made already.")
    if gifts.removed:
        say(f"Removed {counted(gifts.removed, 'earlier gift')} that the list no longer calls for.")
    if gifts.lapsed or gifts.problems:
        lapsed = counted(gifts.lapsed, "lapsed address", "lapsed addresses")
        say(f"Skipped {lapsed} and {counted(len(gifts.problems), 'bad row')}.")
    if making.PROOF in gifts.written:
        say(f"Look at {out / making.PROOF}, then run this again without --dry-run.")
    elif making.MAIL_MERGE in gifts.written:
        say(f"Nothing was sent. {out / making.MAIL_MERGE} names each subscriber's file.")
    elif giving.roster:
        say("Each file is named for its player. Print them at 100% (actual size).")
    elif gifts.files and gifts.written:
        say(f"Put {'the folder' if giving.web else 'it'} on a static host, and send the link.")
