from dataclasses import replace

import pytest

from kitgen.check import cards
from kitgen.check.verdict import check_kit
from kitgen.game.line import Entry
from kitgen.model.fitting.fit import fit_kit
from kitgen.sim import compiled
from kitgen.sim.engine import chance, turn
from kitgen.store.rules_file import load_rules
from tests.makers import make_line, make_roster


def moved(player, source, goal):
    counts = vars(player.card)
    return replace(player, card=replace(player.card, **{source: counts[source] - 1, goal: counts[goal] + 1}))


def edited(kit, change):
    team = kit.teams[2]
    return kit.with_team(replace(team, players=(change(team.players[0]), *team.players[1:])))


def test_one_card_moved_between_a_miss_and_a_basket_is_caught_on_every_card(demo_kit):
    tried = 0
    for standard in cards.standards(demo_kit):
        for pair in (("miss", "two"), ("two", "miss"), ("missed_three", "three"), ("three", "missed_three")):
            if vars(standard.player.card)[pair[0]]:
                strains = standard.strains(moved(standard.player, *pair))
                assert strains["points_per_100"] > 1
                tried += 1
    assert tried > 250


@pytest.mark.parametrize("off", [-3, 3])
def test_a_free_throw_range_off_by_three_is_caught_on_every_card(demo_kit, off):
    for standard in cards.standards(demo_kit):
        if standard.player.free_throw + off <= 52:
            player = replace(standard.player, free_throw=standard.player.free_throw + off)
            finding = cards.judge(replace(standard, player=player))
            assert finding.level == "error"
            assert 'Set FREE THROW ("free_throw") to' in finding.message


def test_only_the_edited_card_fails_and_the_finding_says_how_to_mend_it(demo_kit):
    kit = edited(demo_kit, lambda player: moved(player, "miss", "two"))
    report = check_kit(kit, effort=0.1)
    [finding] = report.found("error")
    assert [(card.team, card.name) for card in report.cards if not card.passed] == [
        (finding.team, finding.player)
    ]
    assert finding.player == demo_kit.teams[2].players[0].name
    _, source, _, goal, *_ = finding.message.split('"')
    assert source == "two"
    assert check_kit(edited(kit, lambda player: moved(player, source, goal)), games=False, effort=0.1).passed


def test_an_untouched_kit_passes_under_twenty_seeds(demo_kit):
    assert all(check_kit(demo_kit, seed=seed, games=False, effort=0.1).passed for seed in range(20))


def test_the_stated_uncertainty_is_honest(demo_built):
    points = [(card.measures["points_per_100"], card.uncertainty) for card in demo_built.report.cards]
    inside = sum(abs(each.simulated - each.expected) <= unsure for each, unsure in points)
    well_inside = sum(abs(each.simulated - each.expected) <= unsure / 3 for each, unsure in points)
    assert inside >= 0.86 * len(points)
    assert well_inside <= 0.7 * len(points)


def test_a_line_that_no_card_can_express_is_a_warning_and_is_not_called_verified():
    odd = Entry("Odd", "Team", make_line((1, 2), (0, 0), (0, 0), 300))
    kit = fit_kit([odd, *make_roster("Team"), *make_roster("Other")], load_rules("nba"), effort=0)
    report = check_kit(kit, games=False, effort=0.1)
    assert report.passed
    assert [(each.level, each.player) for each in report.findings] == [("warning", "Odd")]
    assert report.cards[0].status == "estimated"


def test_a_team_that_no_longer_plays_like_itself_is_a_warning(demo_kit):
    team = demo_kit.teams[0]
    report = check_kit(demo_kit.with_team(replace(team, pace=team.pace + 4)), effort=0.3)
    assert report.passed
    assert team.name in {finding.team for finding in report.found("warning", "true")}


def miscount(monkeypatch):
    score = turn.score
    monkeypatch.setattr(turn, "score", lambda side, player, points: score(side, player, min(points, 2)))


def bias_the_shuffle(monkeypatch):
    below = chance.below
    monkeypatch.setattr(
        chance, "below", lambda generator, count: 0 if count == 52 else below(generator, count)
    )


def put_cards_back(monkeypatch):
    monkeypatch.setattr(turn, "draw", lambda table: chance.below(table.generator, 52))


def load_the_die(monkeypatch):
    monkeypatch.setattr(turn, "roll", lambda table: 1 + chance.below(table.generator, 5))


@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        (None, None),
        (miscount, "fewer points"),
        (bias_the_shuffle, "biased: K♠"),
        (put_cards_back, "twice between shuffles"),
        (load_the_die, "biased: die face 6"),
    ],
)
def test_a_broken_engine_fails_the_check(demo_kit, monkeypatch, sabotage, complaint):
    monkeypatch.setattr(compiled, "is_compiled", lambda: False)
    if sabotage:
        sabotage(monkeypatch)
    errors = check_kit(demo_kit, games=False).found("error")
    assert any(complaint in each.message for each in errors) if sabotage else not errors
