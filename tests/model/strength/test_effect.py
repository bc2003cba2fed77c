from dataclasses import replace

import pytest

from kitgen.model.team_strength import effects
from kitgen.sim.bulk import Matchup, play_games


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
    better = with_best_card(demo_kit, two=4, turnover=-4)
    [effect] = effects(demo_kit, better, [demo_kit.teams[0].name])
    games = [Matchup(0, other, neutral=True) for other in range(1, len(better.teams))]
    played = play_games(better.rules, better.teams, games, 4000, seed=7)
    assert effect.after.points > effect.before.points + 1.5
    assert (effect.after.points, effect.after.allowed) == pytest.approx(played.points.mean(axis=0), abs=1)
    assert effect.after.win_chance == pytest.approx(played.home_wins.mean(), abs=0.015)


def test_a_kit_has_the_same_figures_on_either_side_of_any_comparison(demo_kit):
    better, best = (with_best_card(demo_kit, two=more, turnover=-more) for more in (2, 4))
    there, back, onward = (
        effects(*kits, [demo_kit.teams[0].name])[0]
        for kits in ((demo_kit, better), (better, demo_kit), (better, best))
    )
    assert there.before == back.after != there.after == back.before == onward.before


def test_a_change_that_exact_odds_cannot_see_is_found_by_playing(demo_kit):
    early_bonus = replace(demo_kit, rules=replace(demo_kit.rules, one_and_one_from=1, two_shots_from=2))
    [effect] = effects(demo_kit, early_bonus, [demo_kit.teams[0].name])
    assert effect.after.points > effect.before.points + 2
