"""`kitgen print`, and the options of every command that chooses how pages look."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kitgen import api
from kitgen.cli.console import AsJson, Force, KitFolder, Paper, progress_bar, say, say_json, warn
from kitgen.game.errors import InputError
from kitgen.game.text.words import counted

Theme = Annotated[
    str | None,
    typer.Option("--theme", metavar="THEME", help="color, low-ink, large-print, or one of your own."),
]
Templates = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A folder of your own themes, layouts, fonts and texts.")
]
Logos = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of pictures named for teams.")]
Photos = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of pictures named for players.")]
Kids = Annotated[bool, typer.Option("--kids", help="For children: a short, even game, and no grades.")]

_MOST_LISTED = 8
_ADVICE = {
    "duplex": "Print calibration.pdf, then cards.pdf: at 100%, on both sides, flipped on the {flip} edge.",
    "by hand": "Try calibration.pdf first. Print the first half of cards.pdf at 100%, turn the sheets over "
    "on the {flip} edge, and print the second half on them in the same order.",
    "fold": "Print cards.pdf at 100%. Fold each sheet at the dashes, glue it, then cut at the marks.",
    "grid": "Print cards.pdf at 100% (actual size), and cut at the marks.",
    "sheet": "Print cards.pdf on its side. There is nothing to cut.",
    "shop": "cards.pdf is CMYK with bleed, a card a page, back then front. It is not PDF/X-1a, which "
    "DriveThruCards requires: convert it with Acrobat Pro or Ghostscript, as docs/print-a-team-set.md shows.",
    "images": "Upload the fronts and the backs from your service's folder. They pair up by name.",
    "tts": "Copy tts/decks.json into Tabletop Simulator's Saves/Saved Objects, as tts/README.txt says.",
    "box": "Print at 100%: booklet.pdf on both sides, flipped on the short edge, and the rest on card stock.",
}


def print_command(
    kit: KitFolder,
    layout: Annotated[
        str,
        typer.Option(
            "--layout",
            metavar="LAYOUT",
            help="home, duplex, duplex-by-hand, fold, sheet, shop, images, tts, box, or one of your own.",
        ),
    ] = "home",
    team: Annotated[
        list[str] | None, typer.Option("--team", metavar="TEAM", help="Only this team. May be repeated.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this player's card. May be repeated.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", help="Only each team's N most used players.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Where to write, if not the kit's folder."),
    ] = None,
    paper: Paper = None,
    theme: Theme = None,
    templates: Templates = None,
    logos: Logos = None,
    photos: Photos = None,
    flip: Annotated[
        Literal["long", "short"] | None, typer.Option(help="Duplex: the edge that sheets turn over.")
    ] = None,
    offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Duplex: move the backs so many mm right and up.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
    card: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="poker, tarot, or sleeve, which is a little under poker."),
    ] = None,
    kids: Kids = False,
) -> None:
    """Print a kit's cards and sheets, as kit.json now stands."""
    with progress_bar() as progress:
        printed = api.print_kit(
            kit,
            out,
            layout=layout,
            teams=team or (),
            players=player or (),
            top=top,
            flip=flip,
            offset=_parse_offset(offset) if offset else None,
            paper=paper,
            theme=theme,
            templates=templates,
            logos=logos,
            photos=photos,
            card=card,
            force=force,
            progress=progress,
            kids=kids,
        )
    warn(printed.notes)
    if as_json:
        say_json({"cards": printed.cards, "files": printed.paths, "notes": printed.notes})
        return
    names = [path.relative_to(printed.folder).as_posix() for path in printed.paths]
    wrote = ", ".join(names) if len(names) <= _MOST_LISTED else f"{len(names)} files"
    say(f"Wrote {wrote} in {printed.folder}, for {counted(printed.cards, 'card')}.")
    if kids and printed.layout.whole_set and not player:
        say("The game is basic-game.pdf: give each side a page. The cards are for the players to keep.")
    by_hand = printed.layout.kind == "duplex" and printed.layout.by_hand
    say(_ADVICE["by hand" if by_hand else printed.layout.kind].format(flip=printed.layout.flip))


def _parse_offset(text: str) -> tuple[float, float]:
    try:
        right, up = map(float, text.split(","))
    except ValueError as error:
        raise InputError(
            f'--offset is "{text}". Give millimeters right and up, as in --offset 1.5,-2.'
        ) from error
    return right, up
