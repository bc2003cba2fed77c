import io
from dataclasses import replace
from itertools import combinations

import pdfplumber
import pytest
from pypdf import PdfReader

from kitgen.api.checking import report_pdf
from kitgen.check.report import Estimate, Finding, Pairing, Report, answers, headline
from kitgen.check.verdict import check_kit
from kitgen.render.canvas.tables import signed


@pytest.fixture(scope="module")
def report(demo_kit):
    return check_kit(demo_kit, effort=0.05)


def report_pages(kit, report, every_card=False):
    return report_pdf(kit, report, every_card=every_card)


def read(kit, report, every_card=False):
    """Each page's text, on one line."""
    pages = PdfReader(io.BytesIO(report_pages(kit, report, every_card))).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def page(pages, title):
    return next(text for text in pages if text.startswith(title))


def league_of(count, report):
    """The report with so many teams paired, each a tenth of a point worse than the one before."""
    names = tuple(f"Northwestern State {at:03}" for at in range(count))
    pairings = tuple(
        Pairing(
            names[a], names[b], Estimate((b - a) / 10, 0.5), Estimate(0.5 + (b - a) / 800, 0.02), 0, ("", "")
        )
        for a, b in combinations(range(count), 2)
    )
    return replace(report, fairness=replace(report.fairness, teams=names, pairings=pairings))


def test_the_first_page_holds_the_whole_verdict(demo_kit, report):
    first = read(demo_kit, report)[0]
    assert headline(report) in first
    for answer in answers(report):
        assert " • ".join([f"{answer.question} {answer.verdict}.", *answer.reasons]) in first
    assert all(str(finding) in first for finding in report.findings)


def test_a_failed_card_is_named_with_its_mend_and_gets_its_teams_page(demo_kit):
    team = demo_kit.teams[2]
    player = team.players[0]
    better = replace(player, card=replace(player.card, two=player.card.two + 2, miss=player.card.miss - 2))
    kit = demo_kit.with_team(replace(team, players=(better, *team.players[1:])))
    kit = replace(kit, printed=(kit.teams[0].name,))
    report = check_kit(kit, effort=0.05, games=False)
    pages = read(kit, report, every_card=True)
    assert "Do not print yet" in pages[0]
    assert pages[0].index(str(report.found("error")[0])) < pages[0].index(answers(report)[0].question)
    assert player.name in page(pages, "Cards against their sources")
    assert f"{player.name} FAILED" in page(pages, team.title)
    with_pages = [each.name for each in kit.teams if any(text.startswith(each.title) for text in pages)]
    assert with_pages == [kit.teams[0].name, team.name]


def test_a_teams_page_sets_each_cards_figures_side_by_side(demo_kit, report):
    pages = read(demo_kit, report, every_card=True)
    for card in report.cards:
        text = page(pages, demo_kit.team(card.team).title)
        figures = {
            name: " ".join("–" if figure is None else f"{figure:.1f}" for figure in vars(measure).values())
            for name, measure in card.measures.items()
        }
        about = f"{card.name} {card.status} {card.plays:,.0f}"
        assert f"{about} {figures['points_per_100']}" in text
        assert all(each in text for each in figures.values())


def test_the_grid_reads_from_the_row_to_the_column(demo_kit, report):
    text = read(demo_kit, report)[-1]
    first, second = report.fairness.teams[:2]
    pairing = next(
        each for each in report.fairness.pairings if {each.favorite, each.underdog} == {first, second}
    )
    sign = 1 if pairing.favorite == first else -1
    chance, spread = 0.5 + sign * (pairing.win_chance.value - 0.5), sign * pairing.spread.value
    assert f"1 {first} {chance:.0%} {signed(spread, 1)}" in text
    assert f"2 {second} {1 - chance:.0%} {signed(-spread, 1)}" in text


def test_real_games_are_shown_only_when_they_are_known(demo_kit, report):
    finals = [points for game in demo_kit.results for points in (game.home_points, game.away_points)]
    assert f"Real: mean {sum(finals) / len(finals):.1f}" in page(read(demo_kit, report), "Games against")
    unknown = replace(
        report, scores=replace(report.scores, real={}), margins=replace(report.margins, real={})
    )
    text = page(read(demo_kit, unknown), "Games against")
    assert "no real results" in text
    assert "Real: mean" not in text
    assert all(trick.name.capitalize() in text for trick in report.fairness.tricks)


def test_errors_come_first_and_findings_that_overflow_are_listed_only_when_asked():
    findings = [Finding("fair", "note", f"Note {at} of many.") for at in range(90)]
    findings.append(Finding("sound", "error", "the counts sum to 51.", "Texas A&M", "<b>Jokić</b>"))
    pages = read(None, Report(tuple(findings)))
    assert "<b>Jokić</b> (Texas A&M): the counts sum to 51." in pages[0]
    left_over = sum(str(finding) not in pages[0] for finding in findings)
    assert f"And {left_over} more" in pages[0] and len(pages) == 1
    whole = " ".join(read(None, Report(tuple(findings)), every_card=True))
    assert all(str(finding) in whole for finding in findings)


def test_the_report_is_five_pages_at_most_however_much_is_wrong(demo_kit, report):
    findings = [Finding("true", level, "Long words. " * 30) for level in ("error", "note") for _ in range(99)]
    assert len(read(demo_kit, replace(league_of(351, report), findings=tuple(findings)))) == 5


def test_an_unsound_kit_gets_the_pages_that_can_be_filled(demo_kit, report):
    unread = replace(report.cards[0], status="failed", measures={})
    unsound = Report((Finding("sound", "error", "51 cards."),), (unread, *report.cards[1:]))
    pages = read(demo_kit, unsound, every_card=True)
    assert "Is the game fair? Not tried" in pages[0]
    assert not any(text.startswith(("Games", "Head")) for text in pages)
    assert f"{unread.name} FAILED" in page(pages, demo_kit.team(unread.team).title)


@pytest.mark.parametrize(("count", "paper"), [(30, "a4"), (60, "letter")])
def test_a_league_of_any_size_is_legible_and_on_the_page(demo_kit, report, count, paper):
    kit = replace(demo_kit, paper=paper, printed=(demo_kit.teams[0].name,))
    league = league_of(count, report)
    with pdfplumber.open(io.BytesIO(report_pages(kit, league))) as document:
        for each in document.pages:
            assert min(letter["size"] for letter in each.chars) >= 6.99
            assert all(20 < letter["x0"] < letter["x1"] < each.width - 20 for letter in each.chars)
            assert all(15 < letter["top"] < each.height - 20 for letter in each.chars)
        assert len(document.pages) <= 4
    text = read(kit, league)[-1]
    assert league.fairness.teams[0] in text and league.fairness.teams[-1] in text


def test_a_long_roster_runs_on_to_another_page(demo_kit, report):
    cards = tuple(replace(report.cards[0], name=f"Player {at:02}") for at in range(70))
    pages = read(demo_kit, replace(report, cards=cards), every_card=True)
    own = " ".join(text for text in pages if text.startswith(demo_kit.team(cards[0].team).title))
    assert all(own.count(card.name) == 2 for card in cards)


def test_the_same_report_gives_the_same_bytes(demo_kit, report):
    assert report_pages(demo_kit, report) == report_pages(demo_kit, replace(report))
