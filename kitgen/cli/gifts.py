"""`kitgen gift`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, KitFolder, Paper, progress_bar, say, say_aside, say_json, warn
from kitgen.cli.printing import Logos, Photos, Templates, Theme
from kitgen.cli.reading import Encoding
from kitgen.game.errors import InputError
from kitgen.game.words import counted

_MOST_PROCESSES = 4  # each holds its own copy of the kit and the fonts


def gift_command(
    kit: KitFolder,
    subscribers: Annotated[
        Path | None,
        typer.Argument(metavar="[SUBSCRIBERS]", help="Your list, as exported. An email column is enough."),
    ] = None,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="Where to write.")] = Path(
        "output/gifts"
    ),
    giver: Annotated[
        str,
        typer.Option("--from", "--giver", metavar="NAME", help="Your name, for the cover and the letter."),
    ] = "",
    logo: Annotated[Path | None, typer.Option(metavar="FILE", help="Your logo, for the letter.")] = None,
    letter: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own letter: Markdown, with {{ name }} and the like."),
    ] = None,
    team: Annotated[
        str, typer.Option("--team", metavar="TEAM", help="For whoever has no favorite team.")
    ] = "",
    opponent: Annotated[
        str, typer.Option(metavar="TEAM", help="One opponent for all, in place of the nearest in strength.")
    ] = "",
    lessons: Annotated[
        bool, typer.Option("--lessons", help="Add the four lessons and their sheets.")
    ] = False,
    keep_lapsed: Annotated[bool, typer.Option("--keep-lapsed", help="Include lapsed addresses.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the problems, and make one proof.")
    ] = False,
    public: Annotated[
        bool, typer.Option("--public", help="Make one unpersonalized edition, for a download link.")
    ] = False,
    paper: Paper = None,
    theme: Theme = None,
    templates: Templates = None,
    logos: Logos = None,
    photos: Photos = None,
    force: Force = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Make a personal PDF of the game for each subscriber. Nothing is sent."""
    giving = api.GiftOptions(giver, logo, letter, team, opponent, lessons)
    look: api.LookOptions = {
        "paper": paper,
        "theme": theme,
        "templates": templates,
        "logos": logos,
        "photos": photos,
    }
    if public:
        gifts = api.public_gift(kit, out, giving, force=force, **look)
        gifts.notes += ["--public makes one edition for everybody, so the list was not read."] * bool(
            subscribers
        )
    elif subscribers:
        with progress_bar() as progress:
            gifts = api.make_gifts(
                kit,
                subscribers,
                out,
                giving,
                keep_lapsed=keep_lapsed,
                encoding=encoding,
                dry_run=dry_run,
                force=force,
                processes=min(os.cpu_count() or 1, _MOST_PROCESSES),
                progress=progress,
                **look,
            )
    else:
        raise InputError("Name your list of subscribers, or add --public for one edition that needs none.")
    warn(gifts.notes)
    for problem in gifts.problems:
        say_aside(f"Skipped: {problem}")
    if as_json:
        say_json(asdict(gifts))
    elif public:
        say(f"Wrote {out / gifts.files[0]}. It names nobody, so it can go on a download link.")
    else:
        _sum_up(gifts, dry_run)


def _sum_up(gifts: "api.Gifts", dry_run: bool) -> None:
    from kitgen.gift.making import MAIL_MERGE, PROOF

    count = counted(len(gifts.files), "gift")
    if dry_run:
        say(f"A real run would make {count}.")
    else:
        say(
            f"{count} in {gifts.folder}"
            + f", of which {gifts.kept} had been made already" * bool(gifts.kept)
            + "."
        )
    lapsed = counted(gifts.lapsed, "lapsed address", "lapsed addresses")
    say(f"Skipped {lapsed} and {counted(len(gifts.problems), 'bad row')}.")
    if dry_run:
        say(f"Look at {gifts.folder / PROOF}, then run this again without --dry-run.")
    else:
        say(f"Nothing was sent. {gifts.folder / MAIL_MERGE} names each subscriber's file.")
