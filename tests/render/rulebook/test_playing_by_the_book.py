"""A second player of the full game, who follows the rule book's sentences and not the engine's code."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from kitgen.game.deck import HOME_CARDS, free_throw_misses
from kitgen.render.cards.words import LABELS
from kitgen.sim.match import Match, Stacked
from kitgen.sim.setup import seat_teams
from kitgen.store.rules_file import load_rules


class Coach:
    def __init__(self, team, rules, cards):
        self.team, self.rules, self.deck = team, rules, iter(cards)
        self.score, self.team_fouls, self.fouls = 0, 0, Counter()

    def lay_out(self, stretch):
        self.row = self.team.plan.stretches[min(stretch, 8) - 1]
        self.floor = list(self.row.lineup)
        for position in range(5):
            self.replace_if_out(position)

    def replace_if_out(self, position):
        out = {name for name, fouls in self.fouls.items() if fouls >= self.rules.foul_out}
        if self.floor[position] in out:
            listed = [*self.team.plan.substitutes[position], *(player.name for player in self.team.players)]
            free = [name for name in listed if name not in out and name not in self.floor]
            self.floor[position] = free[0] if free else self.floor[position]

    def player(self, position):
        return self.team.player(self.floor[position])

    def free_throw(self, position):
        good = next(self.deck) not in free_throw_misses(self.player(position).free_throw)
        self.score += good
        return good


def within(ends, number):
    return ends[0] <= number <= ends[1]


def bonus_shots(rules, stretch, foul):
    if stretch > 8 and rules.overtime_two_shots_from:
        return 2 * (foul >= rules.overtime_two_shots_from)
    return 2 if foul >= rules.two_shots_from else int(foul >= (rules.one_and_one_from or 999))


def read(offense, defense, position, at_home, called):
    card, ladder = next(offense.deck), offense.player(position).card
    if (claim := defense.player(position).defense.claims().get(card)) is not None:
        return LABELS[claim]
    if at_home and card in HOME_CARDS[: offense.row.home_cards]:
        return "+2"
    if card in offense.row.teamwork_cards:
        return "+2" if offense.row.teamwork > 0 else "MISS"
    result = LABELS[ladder.ladder()[card]]
    if called:
        return "+3" if card in ladder.called_threes else "MISS" if result == "+2" else result
    return result


def turn(rules, offense, defense, die, at_home, stretch, left):
    """The bits that it takes, and whether the ball changes hands."""
    end_game, lead = stretch >= 8 and left <= 8, offense.score - defense.score
    mine, theirs = offense.team.plan.end_game, defense.team.plan.end_game
    called = end_game and lead < 0 and mine.shooter and within(mine.three_behind, -lead)
    shots = bonus_shots(rules, stretch, defense.team_fouls + 1)
    fouled = (
        end_game
        and lead > 0
        and shots
        and within(theirs.foul_behind, lead)
        and within(theirs.foul_bits, left)
    )
    position = (mine.shooter if called else offense.row.die[next(die) - 1]) - 1
    result = "FOUL" if fouled else read(offense, defense, position, at_home, called)
    if result in ("FOUL", "2 SHOTS"):
        defense.team_fouls += 1
        if result == "2 SHOTS" or defense.fouls[defense.floor[position]] < rules.foul_trouble:
            defense.fouls[defense.floor[position]] += 1
        defense.replace_if_out(position)
        shots = 2 if result == "2 SHOTS" else shots
        if shots and (offense.free_throw(position) or shots == 2):
            offense.free_throw(position)
        return 1, shots > 0
    offense.score += {"+3": 3, "+2": 2}.get(result, 0)
    return (1, False) if result == "REBOUND" else (2, True)


def running_score(rules, coaches, die):
    stretch, box, ball = 1, 0, 0
    while stretch <= 8 or coaches[0].score == coaches[1].score:
        paces = [coach.team.pace for coach in coaches]
        line = sum(map(rules.overtime_pace, paces)) if stretch > 8 else sum(paces)
        anew = rules.overtime_two_shots_from if stretch > 8 else (stretch - 1) % (8 // rules.periods) == 0
        for coach in coaches:
            coach.lay_out(stretch)
            if anew:
                coach.team_fouls = 0
        box, ball = 0 if stretch == 5 or stretch > 8 else box, 1 if stretch == 5 else ball
        changed = False
        while not (changed and box >= line):
            left = max(line - box, 0)
            bits, changed = turn(rules, coaches[ball], coaches[1 - ball], die, ball == 0, stretch, left)
            box, ball = box + bits, 1 - ball if changed else ball
            yield coaches[0].score, coaches[1].score
        stretch, box = stretch + 1, box - line


def with_teamwork(team, luck):
    rows = tuple(replace(row, teamwork=luck.randint(-2, 2)) for row in team.plan.stretches)
    return replace(team, plan=replace(team.plan, stretches=rows))


@pytest.mark.parametrize(("name", "foul_out"), [("ncaa-men", 5), ("nba", 6), ("fiba", 2)])
def test_following_the_book_gives_the_engines_game_turn_for_turn(demo_kit, name, foul_out):
    rules, luck, turns = replace(load_rules(name).rules, foul_out=foul_out), random.Random(1), []
    while len(turns) < 20_000 or not any(turn.stretch > 8 for turn in turns):
        teams = [with_teamwork(team, luck) for team in luck.sample(demo_kit.teams, 2)]
        decks = [luck.choices(range(52), k=400) for _ in teams]
        dice = luck.choices(range(1, 7), k=500)
        played = Match(seat_teams(rules, teams), stacked=Stacked(*decks, dice)).play()
        coaches = [Coach(team, rules, deck) for team, deck in zip(teams, decks, strict=True)]
        assert list(running_score(rules, coaches, iter(dice))) == [turn.score for turn in played]
        turns += played
    for rule in ("claimed", "home_card", "called_three", "substitute"):
        assert any(getattr(turn, rule) for turn in turns)
    assert any(turn.stretch > 8 for turn in turns)
    assert any(turn.card is None for turn in turns)
