"""The commands that check a kit: `kitgen check`, `house`, `handicap` and `compare`."""

import shutil
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import (
    CHECK_FAILED,
    AsJson,
    Force,
    KitFolder,
    Paper,
    Seed,
    progress_bar,
    say,
    say_json,
    say_table,
    warn,
)
from kitgen.game.errors import InputError
from kitgen.game.messages import Option, worded

if TYPE_CHECKING:
    from kitgen.check.report import CardCheck, Finding, Report

MOST_CARDS = 45  # a longer table is cut to a sample
SAMPLE = 10
MOST_REMARKS = 8
PROOF_GAMES = 20_000


def check(
    kit: KitFolder,
    everything: Annotated[
        bool, typer.Option("--all", help="List every card and finding, in report.pdf too.")
    ] = False,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Do not write report.pdf.")] = False,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Find out if a kit is true, sound and fair, hand edits included."""
    from kitgen.api import checking

    with progress_bar() as progress:
        loaded, report = checking.examine(kit, seed=seed, progress=progress)
    if as_json:
        say_json(checking.report_json(report))
    else:
        show_report(report, loaded.printed if loaded else (), everything, kit)
    if not no_pdf:
        try:
            path = checking.write_report(kit, loaded, report, force=force, every_card=everything)
        except InputError as error:  # the verdict stands, even in a folder that cannot be written
            warn(error.problems)
        else:
            if not as_json:
                say(f"\nThe full report is in {path}.")
    finish(report)


def house(
    kit: KitFolder,
    team: str,
    player: str,
    undo: Annotated[bool, typer.Option("--undo", help="Hold the card to its statistics again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Mark a card as changed on purpose, so that it passes."""
    from kitgen.api.editing import current_kit, set_house

    was = current_kit(kit).team(team).player(player).house
    marked = set_house(kit, team, player, not undo)
    if as_json:
        say_json({"name": marked.name, "house": marked.house})
    elif was == marked.house:
        say(f"{marked.name}'s card is {'already' if was else 'not'} a house card. Nothing was changed.")
    elif undo:
        say(f"{marked.name}'s card is held to its statistics again.")
    else:
        say(f"{marked.name}'s card is now a house card. It is marked when printed, and is not verified.")


def handicap(
    kit: KitFolder,
    team: str,
    opponent: str,
    away_kit: Annotated[Path | None, typer.Option(metavar="KIT", help="The opponent's own kit.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Give the head start that evens a pairing on a neutral court, and try it."""
    from kitgen.sim.compiled import affordable

    game = api.meeting(kit, team, opponent, away_kit=away_kit, handicap=True)
    proof = api.simulate(game, affordable(PROOF_GAMES), seed=seed + 2)
    points = max(proof.start)
    given = proof.teams[proof.start.index(points)]
    if as_json:
        tried = {"home_wins": proof.home_wins, "runs": proof.runs, "eras": proof.eras and asdict(proof.eras)}
        say_json({"handicap": points, "given_to": given} | tried)
        return
    if points:
        tie = " The half point wins a tie." if points % 1 else ""
        say(f"Give {given} a head start of {points:g}.{tie}")
    else:
        say("They are even as they stand.")
    say(f"{proof.teams[0]} then won {proof.home_wins:.1%} of {proof.runs:,} fresh games on a neutral court.")
    if proof.eras:
        say(str(proof.eras))


def compare(
    old: Annotated[Path, typer.Argument(help="The kit that is already printed.")],
    new: Annotated[Path, typer.Argument(help="The kit as it is now.")],
    out: Annotated[
        Path | None, typer.Option("-o", "--out", metavar="DIR", help="Print just the changed cards here.")
    ] = None,
    layout: Annotated[str, typer.Option(metavar="L", help="As for `kitgen print`.")] = "home",
    theme: Annotated[str | None, typer.Option(help="As for `kitgen print`.")] = None,
    paper: Paper = None,
    force: Force = False,
    as_json: AsJson = False,
    seed: Seed = 0,
) -> None:
    """See what differs between two kits and what it does to the teams, and reprint the changed cards."""
    found = api.compare(old, new, seed=seed)
    paths: list[Path] = []
    if out and found.to_reprint:
        printed = api.print_kit(
            new, out, players=found.to_reprint, layout=layout, theme=theme, paper=paper, force=force
        )
        warn(printed.notes)
        paths = printed.paths
    if as_json:
        say_json(asdict(found) | {"files": paths})
        return
    _show_comparison(found)
    if paths:
        say(f"Print {paths[0] if len(paths) == 1 else f'the files in {out}'} at 100% (actual size).")
    elif found.to_reprint:
        say("To print just those cards, add -o and a folder.")


def _show_comparison(found: "api.Comparison") -> None:
    for card in found.cards:
        say(f"{card.name} ({card.team}): {', '.join(card.details) or card.change}")
    for detail in found.team_details:
        say(detail)
    if found.rules:
        say(f"Rules: {', '.join(found.rules)}")
    if found.teams:
        say("On a neutral court:")
        say("".join(f"  {effect}\n" for effect in found.teams))
    say(f"Cards to reprint: {len(found.to_reprint)}." if found.cards else "No card has changed.")
    if found.team_sheets:
        say(f"Team sheets to reprint, with `kitgen print`: {', '.join(found.team_sheets)}.")
    if found.basic_game_changed:
        say("The basic game's two pages have changed too.")
    if found.rules_changed:
        say("The rules differ, so reprint the rule book and the score sheets.")


def finish(report: "Report") -> None:
    if not report.passed:
        raise typer.Exit(CHECK_FAILED)


def show_report(report: "Report", printed: Sequence[str], everything: bool, folder: Path) -> None:
    """Show some cards, the three answers, the findings and the verdict."""
    from kitgen.check.report import answers

    _show_cards(report.cards, printed, everything)
    for answer in answers(report):
        say(f"\n{answer.question} {answer.verdict}.")
        for reason in answer.reasons:
            _say_wrapped(reason)
    say()
    remarks = report.found("warning") + report.found("note")
    show_findings(report, remarks, len(remarks) if everything else MOST_REMARKS, folder)


def show_findings(report: "Report", remarks: Sequence["Finding"], most: int, folder: Path) -> None:
    """Show every error, the first few `remarks` and the verdict. A command in them can be copied as it is."""
    from kitgen.check.report import headline

    def spelled(named: Option) -> str:
        return named.spelled.replace(" KIT ", f' "{folder}" ', 1)

    for finding in (*report.found("error"), *remarks[:most]):
        say(f"{finding.level.capitalize()}: {worded(str(finding), spelled)}")
    if len(remarks) > most:
        say(f"... and {len(remarks) - most} more: see `kitgen check --all`.")
    say(headline(report))


def _say_wrapped(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, 110)
    say(textwrap.fill(text, max(width, 40), initial_indent="  ", subsequent_indent="    "))


def _show_cards(cards: Sequence["CardCheck"], printed: Sequence[str], everything: bool) -> None:
    shown = [card for card in cards if everything or not printed or card.team in printed or not card.passed]
    if not everything and len(shown) > MOST_CARDS:
        shown = sorted(shown, key=lambda card: (card.passed, -card.plays))[:SAMPLE]
    if not shown:
        return
    say(f"Points per 100 plays, for {len(shown):,} of {len(cards):,} cards")
    header = ("Player", "Team", "Status", "Source", "Target", "Exact", "Simulated")
    say_table(header, [(card.name, card.team, card.status, *_figures(card)) for card in shown], left=3)


def _figures(card: "CardCheck") -> tuple[str, ...]:
    if not (points := card.measures.get("points_per_100")):
        return ("-",) * 4
    source = "-" if points.source is None else f"{points.source:.1f}"
    return (
        source,
        f"{points.target:.1f}",
        f"{points.expected:.1f}",
        f"{points.simulated:.1f} ± {card.uncertainty:.1f}",
    )
