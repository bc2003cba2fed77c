"""What a kit's last check found, as its pages tell it."""

from dataclasses import dataclass, replace
from pathlib import Path

from kitgen.check.answers import Answer, answers, headline
from kitgen.check.report import Finding, Report
from kitgen.studio.saved.contents import file_digest
from kitgen.studio.saved.files import load, own_path, save
from kitgen.studio.words import in_page_words

MOST_FINDINGS = 50
_FILE = "check.json"


@dataclass(frozen=True)
class LastCheck:
    kit: str  # the digest of the kit that was checked
    report: str  # and of the PDF that was written, if one was
    headline: str
    passed: bool
    answers: tuple[Answer, ...]
    findings: tuple[Finding, ...]  # the gravest first
    more: int  # findings that only the PDF has


def last_check(folder: Path) -> LastCheck | None:
    return load(LastCheck, own_path(folder, _FILE))


def save_check(folder: Path, checked: str, report: Report, pdf: Path | None) -> None:
    findings = [*report.found("error"), *report.found("warning"), *report.found("note")]
    told = LastCheck(
        kit=checked,
        report=file_digest(pdf) if pdf else "",
        headline=headline(report),
        passed=report.passed,
        answers=tuple(
            replace(each, reasons=tuple(map(in_page_words, each.reasons))) for each in answers(report)
        ),
        findings=tuple(
            replace(each, message=in_page_words(each.message)) for each in findings[:MOST_FINDINGS]
        ),
        more=len(findings[MOST_FINDINGS:]),
    )
    save(own_path(folder, _FILE), told)
