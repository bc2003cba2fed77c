"""A small invented league, played out, and saved in any feed's form from a header and a row's pattern."""

import datetime
import random
from collections import Counter
from itertools import permutations
from types import SimpleNamespace as Record

TEAMS = [
    Record(code=code, place=place, mascot=mascot, name=f"{place} {mascot}", color=color)
    for code, place, mascot, color in [
        ("ASH", "Ashby", "Owls", "14508c"),
        ("BIR", "Birch Hill", "Owls", "9b1b30"),
        ("COV", "Cove City", "Foxes", "0b6b4f"),
        ("DEL", "Delta State", "Herons", "000000"),
    ]
]
OTHER_COUNTS = ("offensive_rebounds", "defensive_rebounds", "assists", "steals", "blocks", "turnovers")


def _line(chance, team, first_name):
    twos, threes, frees = chance.randint(2, 7), chance.randint(0, 3), chance.randint(0, 5)
    twos_tried, threes_tried = twos + chance.randint(1, 6), threes + chance.randint(1, 4)
    return dict(
        id=f"{team.code}-{first_name}",
        player=f"{first_name} {team.place.split()[0]}son",
        twos=twos,
        two_attempts=twos_tried,
        threes=threes,
        three_attempts=threes_tried,
        field_goals=twos + threes,
        field_goal_attempts=twos_tried + threes_tried,
        free_throws=frees,
        free_throw_attempts=frees + chance.randint(0, 2),
        scored=2 * twos + 3 * threes + frees,
        **{name: chance.randint(0, 4) for name in OTHER_COUNTS},
    )


def _game(chance, number, teams):
    date = datetime.date(2023, 11, 13) + datetime.timedelta(3 * number)
    home, away = sides = [Record(**vars(team), team=team, game=7100 + number, date=date) for team in teams]
    for side in sides:
        side.lines = [_line(chance, side.team, name) for name in ("Ana", "Bea", "Cleo", "Dee", "Eva")]
        side.points, side.fouls = sum(line["scored"] for line in side.lines), chance.randint(9, 24)
    for side, other, at_home in ((home, away, True), (away, home, False)):
        side.other, side.at_home, side.margin = other, at_home, side.points - other.points
        side.site, side.at, side.h_or_v, side.order = (
            ("home", "", "H", 1) if at_home else ("away", "@", "V", 2)
        )
        side.matchup, side.visit = (
            f"{side.code} {side.at or 'vs.'} {other.code}",
            f"{away.code} @ {home.code}",
        )
        side.won = "W" if side.margin > 0 else "L"
        side.final = f"{max(home.points, away.points)}-{min(home.points, away.points)}"
    return sides if home.margin else _game(chance, number, teams)


_CHANCE = random.Random(3)
GAMES = [_game(_CHANCE, *each) for each in enumerate(permutations(TEAMS, 2))]  # each is its two sides
SIDES = [side for game in GAMES for side in game]
LINES = [vars(side) | line for side in SIDES for line in side.lines]
RESULTS = [(home.name, away.name, home.points, away.points) for home, away in GAMES]


def totals(figure):
    """By player."""
    sums = Counter()
    for line in LINES:
        sums[line["player"]] += line[figure]
    return dict(sums)


def _table(header, row, records):
    return "".join(f"{line}\n" for line in [header, *map(row.format_map, records)])


def by_side(header, row, sides=SIDES):
    return _table(header, row, map(vars, sides))


def by_game(header, row):
    """From the home side."""
    return by_side(header, row, [home for home, _ in GAMES])


def by_player(header, row, lines=LINES):
    return _table(header, row, lines)


def by_season(header, row):
    """A row of totals for each player."""
    sums = {name: totals(name) for name, value in SIDES[0].lines[0].items() if isinstance(value, int)}
    players = {line["player"]: line for line in LINES}
    return _table(
        header, row, (line | {n: sums[n][player] for n in sums} for player, line in players.items())
    )
