"""Check a kit, and put what was found into JSON or onto pages."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kitgen.check.report import CardCheck, Finding, Pairing, Report, answers, headline
from kitgen.check.verdict import check_kit
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.render.order import REPORT, LookOptions
from kitgen.store.folder import write_files
from kitgen.store.kit_file import KitSource, examine_kit, folder_of, kit_path


def check(kit: KitSource, *, seed: int = 0, progress: Progress = quietly) -> Report:
    """Check a kit, or the kit.json in a folder, as it now stands. Nothing is written."""
    return examine(kit, seed=seed, progress=progress)[1]


def examine(
    source: KitSource,
    *,
    seed: int = 0,
    progress: Progress = quietly,
    folder: Path | None = None,
    thorough: bool = True,
) -> tuple[Kit | None, Report]:
    """Return as much of the kit as could be read, and the report on it, which covers its names too.

    Its own fonts are looked for in `folder`, or else in the one that it was read from. A build's
    check is not `thorough`, and plays fewer games.
    """
    kit, faults = (source, None) if isinstance(source, Kit) else examine_kit(Path(source))
    report = check_kit(kit, faults=faults, seed=seed, thorough=thorough, progress=progress)
    if not kit or report.found("error", "sound"):
        return kit, report
    misprinted = misprints(kit, LookOptions().beside(folder or folder_of(source)))
    return kit, replace(report, findings=(*misprinted, *report.findings))


def misprints(kit: Kit, options: LookOptions) -> list[Finding]:
    """Find the names of the kit, its printed teams and their players that would not print as written."""
    names = [kit.title]
    for team in kit.printed_teams:
        names += [team.title, *(player.name for player in team.players)]
    unusual = [name for name in names if not name.isascii()]
    if not unusual:
        return []
    from kitgen.render.canvas.text import no_font_has  # a check of plain names need not load the printer
    from kitgen.render.look import make_look

    lacking = make_look(None, options).type.lacking
    wrong = [name for name in unusual if lacking(name)]
    if not wrong:
        return []
    outcome = (
        f'"{wrong[0]}" prints with □'
        if len(wrong) == 1
        else f'{len(wrong):,} names print with □, such as "{wrong[0]}"'
    )
    return [Finding("sound", "error", no_font_has(lacking(" ".join(wrong)), outcome))]


def write_report(
    folder: str | Path, kit: Kit | None, report: Report, *, force: bool = False, every_card: bool = False
) -> Path:
    """Write report.pdf into a kit's folder, and return its path."""
    own = kit_path(Path(folder)).parent
    return write_files(own, {REPORT.file: report_pdf(kit, report, own, every_card)}, force=force)[0]


def report_pdf(
    kit: Kit | None, report: Report, folder: Path | None = None, every_card: bool = False
) -> bytes:
    """Draw the report, with the fonts in the kit's `folder` if it has any."""
    from kitgen.render.look import make_look
    from kitgen.render.report import report_pages

    return report_pages(kit, report, make_look(kit, LookOptions().beside(folder)), every_card=every_card)


def report_json(report: Report) -> dict[str, Any]:
    """Return the report as `check --json` prints it."""
    fairness = report.fairness
    return {
        "passed": report.passed,
        "headline": headline(report),
        "answers": [asdict(answer) for answer in answers(report)],
        "findings": [vars(finding) | {"message": str(finding)} for finding in report.findings],
        "cards": [_card_json(card) for card in report.cards],
        "teams": [asdict(team) for team in report.teams],
        "fairness": fairness
        and {
            "pairings": [_pairing_json(pairing) for pairing in fairness.pairings],
            "margin_sd": fairness.margin_sd,
            "home_court": vars(fairness.home_court),
            "first_possession": vars(fairness.first_possession),
            "tricks": [asdict(trick) for trick in fairness.tricks],
        },
        "basic": report.basic and asdict(report.basic),
        "seed": report.seed,
    }


def _pairing_json(pairing: Pairing) -> dict[str, Any]:
    return {
        "favorite": pairing.favorite,
        "underdog": pairing.underdog,
        "spread": round(pairing.spread.value, 2),
        "spread_uncertainty": round(pairing.spread.uncertainty, 2),
        "win_chance": round(pairing.win_chance.value, 4),
        "win_chance_uncertainty": round(pairing.win_chance.uncertainty, 4),
        "handicap": pairing.handicap,
    }


def _card_json(card: CardCheck) -> dict[str, Any]:
    measures = {
        name: {key: figure and round(figure, 3) for key, figure in vars(measure).items()}
        for name, measure in card.measures.items()
    }
    return {
        "name": card.name,
        "team": card.team,
        "passed": card.passed,
        "status": card.status,
        **measures.get("points_per_100", dict.fromkeys(("source", "target", "expected", "simulated"))),
        "uncertainty": round(card.uncertainty, 3),
        "plays": round(card.plays, 1),
        "estimated": card.estimated,
        "draft_value": card.draft_value,
        "measures": measures,
    }
