"""Is the basic game true to the cards and to the full game, and is it fair?"""

from collections.abc import Iterable, Iterator
from math import hypot, sqrt

from kitgen.check.report import BasicCheck, Estimate, Finding
from kitgen.check.simulator import SURE
from kitgen.game.basic import BasicGame, ShotChart
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.odds import exact_output
from kitgen.game.rules import Bonus
from kitgen.game.team import Player, Team
from kitgen.model.basic.charts import shot_chart
from kitgen.model.basic.fit import full_game_means
from kitgen.model.basic.pages import opening_game
from kitgen.sim import compiled
from kitgen.sim.basic.bulk import BasicTotals, play_basic_games
from kitgen.sim.engine.state import AWAY, HOME
from kitgen.store.bundled import data_table

TUNING = data_table("basic")["check"]
MOST_GAIN = data_table("check")["fairness"]["most_trick_gain"]


def check_opening_game(kit: Kit, effort: float, seed: int) -> BasicCheck:
    """The pairing that a build prints, and the chart of every card in the kit."""
    charts = (
        (team, player, shot_chart(player.card, player.free_throw, bonus), bonus)
        for team, player in kit.players()
        for bonus in [kit.era_of(player).bonus]
    )
    return _check(kit, opening_game(kit), charts, effort, seed)


def check_basic(kits: tuple[Kit, Kit], game: BasicGame, effort: float = 1.0, seed: int = 0) -> BasicCheck:
    """Children's charts are not made from their cards, so only their game's evenness is checked."""
    charts = (
        (page.team, row.player, row.chart, kit.era_of(row.player).bonus)
        for kit, page in zip(kits, game.teams, strict=True)
        for row in page.players
        if not game.terms.kids
    )
    return _check(kits[HOME], game, charts, effort, seed)


def _check(
    kit: Kit,
    game: BasicGame,
    charts: Iterable[tuple[Team, Player, ShotChart, Bonus]],
    effort: float,
    seed: int,
) -> BasicCheck:
    findings, worst = [], 0.0
    for team, player, chart, bonus in charts:
        off = abs(chart.points - points_a_possession(player, bonus))
        worst = max(worst, off)
        findings += [
            Finding("true", "error", f"the basic game's chart {fault}.", team.name, player.name)
            for fault in _chart_faults(chart, off, player, bonus)
        ]

    seed += 1  # the fit has seen the games of seed 0
    played = play_basic_games(game, max(compiled.affordable(effort * TUNING["games"]), 2), seed)
    runs = max(compiled.affordable(effort * TUNING["sharp_games"]), 2)
    home, away = (play_basic_games(game, runs, seed, sharp=side) for side in (HOME, AWAY))
    most = max(home.margin - played.margin, played.margin - away.margin)
    gain = Estimate(most, SURE * hypot(_luck(home), _luck(played)))
    if gain.value - gain.uncertainty > MOST_GAIN:
        message = f"In the basic game a coach who saves circles for the best moments gains {gain} points."
        findings.append(Finding("fair", "warning", message))

    full_points = None
    if game.terms.handicap:
        findings += _unevenness(game, played)
    else:
        full = full_game_means(kit.rules, (game.teams[HOME].team, game.teams[AWAY].team), game.terms.neutral)
        full_points, luck = full.points, hypot(_luck(played), full.margin_sd / sqrt(full.runs))
        findings += [
            Finding(
                "true",
                "warning",
                f"scores {basic:.1f} in the basic game, but {own:.1f} in the full game.",
                page.name,
            )
            for page, basic, own in zip(game.teams, played.points, full.points, strict=True)
            if abs(basic - own) > TUNING["points"] + SURE * luck
        ]
    return BasicCheck(
        teams=(game.teams[HOME].name, game.teams[AWAY].name),
        points=played.points,
        full_points=full_points,
        home_wins=played.home_wins,
        margin_sd=played.margin_sd,
        worst_chart=100 * worst,
        sharp_gain=gain,
        findings=tuple(findings),
    )


def _chart_faults(chart: ShotChart, off: float, player: Player, bonus: Bonus) -> Iterator[str]:
    if off * DECK_SIZE > TUNING["chart_points"]:
        yield f"is {off:.2f} points a possession off the card"
    for kind, own, cards in (
        ("threes", chart.three, player.card.three),
        ("turnovers", chart.lost, player.card.turnover),
    ):
        if abs(own - (exact := cards / _ending_share(player, bonus))) > TUNING["chart_cards"]:
            yield f"has {own} {kind} in {DECK_SIZE}, but the card gives {exact:.1f}"


def points_a_possession(player: Player, bonus: Bonus) -> float:
    """From the card's exact odds."""
    return exact_output(player.card, player.free_throw, bonus).points / _ending_share(player, bonus)


def _ending_share(player: Player, bonus: Bonus) -> float:
    """The chance that a turn on this card gives up the ball."""
    return (
        1 - (player.card.rebound + player.card.foul * (1 - bonus.one_and_one - bonus.two_shots)) / DECK_SIZE
    )


def _luck(played: BasicTotals) -> float:
    return played.margin_sd / sqrt(played.runs)


def _unevenness(game: BasicGame, played: BasicTotals) -> Iterator[Finding]:
    if abs(played.home_wins - 0.5) > TUNING["even"] + SURE * 0.5 / sqrt(played.runs):
        message = f"wins {played.home_wins:.0%} of basic games, though the pages are meant to be even."
        yield Finding("fair", "warning", message, game.teams[HOME].name)
