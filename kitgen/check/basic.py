"""Is the basic game true to the cards and to the full game, and is it fair?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, sqrt
from statistics import median

from kitgen.check.report import SURE, BasicCheck, Estimate, Finding, Question
from kitgen.game.basic import BasicGame, ShotChart
from kitgen.game.card import exact_output
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.rules import Bonus
from kitgen.game.team import Player, Team
from kitgen.model.basic.charts import shot_chart
from kitgen.model.basic.pages import opening_game, team_pages
from kitgen.model.forecast import spread_schedule
from kitgen.sim import compiled
from kitgen.sim.basic import play_basic_games
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine.state import AWAY, HOME
from kitgen.store.bundled import data_table

TUNING = data_table("basic")["check"]
MOST_GAIN = data_table("check")["fairness"]["most_trick_gain"]
PlayerChart = tuple[Kit, Team, Player, ShotChart]


def check_team_pages(kit: Kit, effort: float, seed: int, thorough: bool = True) -> BasicCheck:
    """Check the chart of every card, the pairing that a build prints, and the printed teams' pages.

    Unless it is `thorough`, only a few of those pages are played.
    """
    bonuses = ((team, player, kit.era_of(player).bonus) for team, player in kit.players())
    charts = [
        (kit, team, each, shot_chart(each.card, each.free_throw, bonus)) for team, each, bonus in bonuses
    ]
    check = _check(kit, opening_game(kit), charts, effort, seed)
    every = 1 if thorough else ceil(len(kit.printed_teams) / TUNING["teams"])
    findings = page_findings(kit, kit.printed_teams[::every], effort, seed)
    return replace(check, findings=(*check.findings, *findings))


def check_basic(kits: tuple[Kit, Kit], game: BasicGame, effort: float = 1.0, seed: int = 0) -> BasicCheck:
    """Check one pairing. Children's charts are not made from their cards, so those are left out."""
    sides = [] if game.terms.kids else zip(kits, game.teams, strict=True)
    charts = [(kit, page.team, row.player, row.chart) for kit, page in sides for row in page.players]
    return _check(kits[HOME], game, charts, effort, seed)


def page_findings(kit: Kit, teams: Sequence[Team], effort: float, seed: int) -> Iterator[Finding]:
    """Play a sample of pairings in both games, and name each of these teams whose page is off.

    A team is judged by its middle opponent, so that one bad page does not put the blame on others.
    """
    others = [team for team in kit.teams if team not in teams]
    league = [*teams, *others][: max(len(teams), TUNING["teams"])]
    pages, schedule = team_pages(kit, league), spread_schedule(len(league), TUNING["opponents"])
    runs = _runs(effort * TUNING["games"])
    full = play_games(kit.rules, league, schedule, runs, seed)
    errors: dict[tuple[int, str], list[float]] = defaultdict(list)
    for number, (game, true) in enumerate(zip(schedule, full.points.tolist(), strict=True)):
        played = play_basic_games(BasicGame((pages[game.home], pages[game.away])), runs, seed + number)
        for side, (own, other) in enumerate([(game.home, game.away), (game.away, game.home)]):
            errors[own, "scores"].append(played.points[side] - true[side])
            errors[other, "allows"].append(played.points[side] - true[side])
    for (at, verb), found in errors.items():
        luck = TUNING["luck"] * float(full.margin_sd.mean()) / sqrt(runs * len(found))
        if at < len(teams) and abs(off := median(found)) > TUNING["points"] + luck:
            yield _warning("true", f"its page {verb} {_gap(off)} points than in the full game.", teams[at])


def _check(kit: Kit, game: BasicGame, charts: Iterable[PlayerChart], effort: float, seed: int) -> BasicCheck:
    """Hold the charts to their cards, and play the game with both coaches."""
    findings, worst = [], 0.0
    for own_kit, team, player, chart in charts:
        errors = _chart_errors(chart, player, own_kit.era_of(player).bonus)
        worst = max(worst, abs(errors["points"]) / DECK_SIZE)
        for kind, off in errors.items():
            if abs(off) > TUNING["chart"][kind]:
                message = f"the basic game's chart gives {_gap(off)} {kind} in {DECK_SIZE} than the card."
                findings.append(Finding("true", "error", message, team.name, player.name, team.title))

    runs = _runs(effort * TUNING["own_games"])
    played = play_basic_games(game, runs, seed)
    luck = SURE * played.margin_sd / sqrt(runs)
    home, away = (play_basic_games(game, runs, seed, sharp=side) for side in (HOME, AWAY))
    gain = Estimate((home.margin - away.margin) / 2, luck / sqrt(2))
    if gain.value - gain.uncertainty > MOST_GAIN:
        message = f"In the basic game a coach who saves circles for the best moments gains {gain} points."
        findings.append(Finding("fair", "warning", message))

    full_points = None
    if game.terms.handicap or game.terms.kids or game.teams[HOME].half:
        if abs(played.home_wins - 0.5) > TUNING["even"] + SURE * 0.5 / sqrt(runs):
            message = f"wins {played.home_wins:.0%} of basic games, though the pages are meant to be even."
            findings.append(_warning("fair", message, game.teams[HOME].team))
    else:
        teams = [page.team for page in game.teams]
        full = play_games(kit.rules, teams, [Matchup(HOME, AWAY, not game.terms.at_home)], runs, seed)
        full_points = tuple(full.points[0].tolist())
        for page, basic, true in zip(game.teams, played.points, full_points, strict=True):
            if abs(basic - true) > TUNING["pairing_points"] + luck:
                message = f"scores {basic:.1f} in the basic game, but {true:.1f} in the full game."
                findings.append(_warning("true", message, page.team))
    return BasicCheck(
        teams=(game.teams[HOME].title, game.teams[AWAY].title),
        points=played.points,
        full_points=full_points,
        home_wins=played.home_wins,
        margin_sd=played.margin_sd,
        worst_chart=100 * worst,
        sharp_gain=gain,
        findings=tuple(findings),
    )


def _warning(question: Question, message: str, team: Team) -> Finding:
    return Finding(question, "warning", message, team.name, team_title=team.title)


def _runs(games: float) -> int:
    return max(compiled.affordable(games), 2)


def _gap(off: float) -> str:
    return f"{abs(off):.1f} {'more' if off > 0 else 'fewer'}"


def _chart_errors(chart: ShotChart, player: Player, bonus: Bonus) -> dict[str, float]:
    """Give what a chart has in 52 flips, beyond what the card's exact odds give in 52 possessions."""
    card = player.card
    ends_possession = 1 - (card.rebound + card.foul * bonus.unshot) / DECK_SIZE
    points = exact_output(card, player.free_throw, bonus).points
    return {
        "points": DECK_SIZE * (chart.points - points / ends_possession),
        "threes": chart.three - card.three / ends_possession,
        "turnovers": chart.lost - card.turnover / ends_possession,
    }
