"""Check a kit, and put what was found into JSON or onto pages."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from kitgen.check.answers import answers, headline
from kitgen.check.report import CardCheck, Pairing, Report
from kitgen.check.verdict import check_kit
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.soundness import Fault
from kitgen.store.folder import write_files
from kitgen.store.kit_file import (
    REPORT_FILE,
    KitSource,
    examine_kit,
    kit_path,
)


def check(kit: KitSource, *, seed: int = 0, progress: Progress = quietly) -> Report:
    """Check a kit, or the kit.json in a folder, as it now stands. Nothing is written."""
    return examine(kit, seed=seed, progress=progress)[1]


def examine(folder: KitSource, *, seed: int = 0, progress: Progress = quietly) -> tuple[Kit | None, Report]:
    """The report, and as much of the kit as could be read."""
    kit, faults = _as_it_stands(folder)
    return kit, check_kit(kit, faults=faults, seed=seed, progress=progress)


def _as_it_stands(kit: KitSource) -> tuple[Kit | None, list[Fault] | None]:
    return (kit, None) if isinstance(kit, Kit) else examine_kit(Path(kit))


def write_report(folder: str | Path, kit: KitSource | None, report: Report, *, force: bool = False) -> Path:
    files = {REPORT_FILE: report_pdf(kit, report)}
    return write_files(kit_path(Path(folder)).parent, files, force=force)[0]


def report_pdf(kit: KitSource | None, report: Report) -> bytes:
    from kitgen.render.report.document import report_pages

    return report_pages(_as_it_stands(kit)[0] if kit else None, report)


def report_json(report: Report) -> dict[str, Any]:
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
            "pairings": [pairing_json(pairing) for pairing in fairness.pairings],
            "margin_sd": fairness.margin_sd,
            "home_court": vars(fairness.home_court),
            "first_possession": vars(fairness.first_possession),
            "tricks": [asdict(trick) for trick in fairness.tricks],
        },
        "basic": report.basic and asdict(report.basic),
        "seed": report.seed,
    }


def pairing_json(pairing: Pairing) -> dict[str, Any]:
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
