"""Small hand-made teams and lines, for tests that need to know every card."""

from dataclasses import replace

from kitgen.game.card import STANDARD_CARD
from kitgen.game.deck import parse_cards
from kitgen.game.line import Entry, Line
from kitgen.game.team import EndGame, GamePlan, Player, Stretch, Team
from kitgen.sim.match import AT_HOME, Match, Stacked
from kitgen.sim.setup import USUAL, seat_teams
from kitgen.store.rules_file import load_rules

COLLEGE = load_rules("ncaa-men").rules
NBA = load_rules("nba").rules


def make_team(name, *, size=8, pace=10, card=STANDARD_CARD, end_game=None, home_cards=0, **first_player):
    """Players such as H1 to H8, with 1 to 5 on the floor all game and 1 as the focus."""
    names = [f"{name[0]}{number}" for number in range(1, size + 1)]
    players = [Player(name=each, card=card, free_throw=39, touches=9) for each in names]
    players[0] = replace(players[0], touches=17, **first_player)
    row = Stretch(tuple(names[:5]), (1, 2, 3, 4, 5, 1), home_cards)
    plan = GamePlan((row,) * 8, (tuple(reversed(names[5:])),) * 5, end_game or EndGame())
    return Team(name=name, pace=pace, players=tuple(players), plan=plan)


def stacked_game(
    cards, dice=(1,) * 400, home=None, away=None, rules=COLLEGE, variant=USUAL, matchup=AT_HOME, charts=()
):
    """A full game from one stacked deck, not yet played."""
    seating = seat_teams(rules, [home or make_team("Home"), away or make_team("Away")], variant, charts)
    return Match(seating, 0, Stacked(parse_cards(cards), dice=dice), matchup)


def make_line(twos=(150, 300), threes=(40, 120), frees=(80, 100), turnovers=60, **others):
    usual = {"games": 30, "minutes": 800, "offensive_rebounds": 50, "defensive_rebounds": 100, "fouls": 70}
    return Line(
        points=2 * twos[0] + 3 * threes[0] + frees[0],
        field_goals=twos[0] + threes[0],
        field_goal_attempts=twos[1] + threes[1],
        threes=threes[0],
        three_attempts=threes[1],
        free_throws=frees[0],
        free_throw_attempts=frees[1],
        turnovers=turnovers,
        **usual | others,
    )


def make_roster(team, size=8, position=""):
    return [
        Entry(
            f"{team} {n}",
            team,
            make_line((90 - 5 * n, 180 - 8 * n), (20, 60), (40, 55), 45),
            position=position,
        )
        for n in range(size)
    ]
