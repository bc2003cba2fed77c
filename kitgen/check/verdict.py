"""Check a whole kit."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.check import fairness
from kitgen.check.basic import check_team_pages
from kitgen.check.cards import Standard, figures, judge, standards
from kitgen.check.report import CardCheck, Finding, Measure, Report, Status
from kitgen.check.simulator import Trial, try_cards
from kitgen.check.teams import replay_teams
from kitgen.game import soundness
from kitgen.game.deck import DECK_SIZE
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.soundness import Fault
from kitgen.model.worth import worth
from kitgen.sim import compiled
from kitgen.sim.bulk import output

NO_CARD_COMES_NEAR = "beyond what a card can show"


def check_kit(
    kit: Kit | None,
    *,
    faults: Sequence[Fault] | None = None,
    seed: int = 0,
    effort: float = 1.0,
    games: bool = True,
    thorough: bool = True,
    progress: Progress = quietly,
) -> Report:
    """Check that the kit is sound, true and fair. `faults` are those found while reading the kit.

    `effort` scales the simulation. Without `games`, only the cards are checked. Unless it is
    `thorough`, the tricks get fewer games and only a few team pages are played, which is enough for a build.
    """
    faults = (soundness.faults(kit) if kit else []) if faults is None else faults
    findings = [Finding("sound", "error", fault.message, fault.team, fault.player) for fault in faults]
    held_to = standards(kit) if kit else []
    if not (kit and held_to):
        return Report(tuple(findings), seed=seed)

    trial = try_cards(held_to, effort, seed, progress)
    broken = {(fault.team, fault.player) for fault in faults if fault.unreadable}
    cards = []
    for at, standard in enumerate(held_to):
        team, name = standard.team.name, standard.player.name
        if (team, name) in broken:
            cards.append(CardCheck(name, team, "failed", (), standard.rating.season.plays, {}, 0, 0))
            continue
        finding = judge(standard)
        findings += [finding] if finding else []
        cards.append(_card(standard, finding, trial, at, worth(kit, standard.player)))
    findings += trial.findings
    findings += [Finding("true", "note", note) for note in compiled.engine_notes()]
    if faults or not games:
        return Report(_titled(kit, findings), tuple(cards), seed=seed)

    progress("Checking fairness", 0, 2)
    replay = replay_teams(kit, effort, seed + 1)
    progress("Checking fairness", 1, 2)
    weighed = fairness.weigh(kit, effort if thorough else effort * fairness.TUNING["build_effort"], seed + 2)
    basic = check_team_pages(kit, effort, seed, thorough)
    findings += [*replay.findings, *fairness.game_findings(kit, weighed), *fairness.card_findings(kit, cards)]
    titled = _titled(kit, [*findings, *basic.findings])
    return replace(replay, findings=titled, cards=tuple(cards), fairness=weighed, seed=seed, basic=basic)


def _titled(kit: Kit, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    renamed = {team.name: team.short_name for team in kit.teams}
    return tuple(replace(each, team_title=renamed.get(each.team, "")) for each in findings)


def _card(
    standard: Standard, finding: Finding | None, trial: Trial, at: int, draft_value: float
) -> CardCheck:
    player, rating = standard.player, standard.rating
    estimated = rating.estimated + ((NO_CARD_COMES_NEAR,) if finding and finding.level == "warning" else ())
    failed = trial.failed[at] or (finding is not None and finding.level == "error")
    passing: Status = "house" if player.house else "estimated" if estimated else "verified"

    line, targets, expected = rating.season.output, standard.targets, standard.expected(player)
    source = {name: figure for name, figure in figures(line, 0).items() if line.plays and not player.grades}
    if not line.free_throw_attempts:
        source.pop("free_throw_percent", None)
    if source:
        source["rebound_percent"] = targets["rebound_percent"]  # his teammates' rate, not his own
    simulated = figures(output(trial.drill.sums[at].tolist()), player.free_throw / DECK_SIZE)
    simulated["points_per_100"] = float(trial.points_per_100[at])
    return CardCheck(
        name=player.name,
        team=standard.team.name,
        status="failed" if failed else passing,
        estimated=() if player.house else estimated,
        plays=line.plays,
        measures={
            name: Measure(source.get(name), targets[name], expected[name], simulated[name])
            for name in targets
        },
        uncertainty=float(trial.uncertainty[at]),
        draft_value=draft_value,
    )
