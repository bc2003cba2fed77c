"""`kitgen gift`."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, KitFolder, Paper, progress_bar, say, say_aside, say_json, warn
from kitgen.cli.printing import Kids, Logos, Photos, Templates, Theme
from kitgen.cli.reading import Encoding
from kitgen.game.errors import InputError
from kitgen.game.text.words import counted, listed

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
    logo: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your logo, for the cover and the pages.")
    ] = None,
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
    basic: Annotated[
        bool, typer.Option("--basic", help="Three pages: the letter, and the basic game. Start here.")
    ] = False,
    web: Annotated[bool, typer.Option("--web", help="Add a page that plays on a phone.")] = False,
    roster: Annotated[
        str | None,
        typer.Option(metavar="TEAM", help="A gift for each player of this team, in place of a list."),
    ] = None,
    kids: Kids = False,
    title: Annotated[str, typer.Option(metavar="TEXT", help="Your own name for the game.")] = "",
    color: Annotated[
        str, typer.Option("--color", metavar="COLOR", help='Your color, such as "#0b6b4f" or teal.')
    ] = "",
) -> None:
    """Make a personal PDF of the game for each subscriber or player. Nothing is sent."""
    giving = api.GiftOptions(giver, logo, letter, team, opponent, lessons, basic, web, kids, title, color)
    look: api.LookOptions = {
        "paper": paper,
        "theme": theme,
        "templates": templates,
        "logos": logos,
        "photos": photos,
    }
    if roster is not None:
        if subscribers or public:
            raise InputError("--roster makes a gift for each player. Leave out the list, and --public.")
        with progress_bar() as progress:
            gifts = api.roster_gifts(
                kit, roster, out, giving, dry_run=dry_run, force=force, progress=progress, **look
            )
    elif public:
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
        raise InputError(
            "Name your list of subscribers. Or add --public for one edition that needs none, "
            "or --roster TEAM for a gift for each player."
        )
    warn(gifts.notes)
    for problem in gifts.problems:
        say_aside(f"Skipped: {problem}")
    if as_json:
        say_json(asdict(gifts))
    elif public:
        written = listed([out / file for file in gifts.files + gifts.web_files])
        say(f"Wrote {written}. This edition names no subscriber, so it can go on a download link.")
    else:
        _sum_up(gifts, dry_run, from_list=bool(subscribers))


def _sum_up(gifts: "api.Gifts", dry_run: bool, from_list: bool) -> None:
    from kitgen.gift.making import MAIL_MERGE, PROOF

    count = counted(len(gifts.files), "gift")
    if dry_run:
        say(f"A real run would make {count}.")
    else:
        kept = f" {gifts.kept} had been made already." * bool(gifts.kept)
        say(f"{count} in {gifts.folder}.{kept}")
    if gifts.unready:
        where = "" if dry_run else f" Look in {(gifts.folder / gifts.unready[0]).parent}."
        say(f"Held back {counted(len(gifts.unready), 'gift')} whose name prints as boxes.{where}")
    if from_list:
        lapsed = counted(gifts.lapsed, "lapsed address", "lapsed addresses")
        say(f"Skipped {lapsed} and {counted(len(gifts.problems), 'bad row')}.")
    if dry_run:
        say(f"Look at {gifts.folder / PROOF}, then run this again without --dry-run.")
    elif from_list:
        say(f"Nothing was sent. {gifts.folder / MAIL_MERGE} names each subscriber's file.")
    else:
        say("Each file is named for its player. Print them at 100% (actual size).")
