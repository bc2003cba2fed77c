from dataclasses import replace

import pytest

from kitgen.model.strength.effect import effects


def with_best_card(kit, **changes):
    team = kit.teams[0]
    star = max(team.players, key=lambda player: player.touches)
    card = replace(star.card, **{run: getattr(star.card, run) + more for run, more in changes.items()})
    players = tuple(replace(each, card=card) if each is star else each for each in team.players)
    return kit.with_team(replace(team, players=players))


def test_no_change_has_no_effect(demo_kit):
    [effect] = effects(demo_kit, demo_kit, [demo_kit.teams[0].name, "Nobody"])
    assert effect.before == effect.after


def test_the_effect_is_what_playing_the_changed_kit_gives(demo_kit):
    better, name = with_best_card(demo_kit, two=4, turnover=-4), demo_kit.teams[0].name
    [effect], [afresh] = effects(demo_kit, better, [name]), effects(better, better, [name], seed=1)
    assert effect.after.points > effect.before.points + 1.5
    assert effect.after.points == pytest.approx(afresh.before.points, abs=0.3)
    assert effect.after.win_chance == pytest.approx(afresh.before.win_chance, abs=0.015)


def test_a_change_that_exact_odds_cannot_see_is_found_by_playing(demo_kit):
    early_bonus = replace(demo_kit, rules=replace(demo_kit.rules, one_and_one_from=1, two_shots_from=2))
    [effect] = effects(demo_kit, early_bonus, [demo_kit.teams[0].name])
    assert effect.after.points > effect.before.points + 2
