"""Fit each team's page to what the full game gives against an average team.

A score is one team's offense plus the other's defense. So the boxes are fitted to the points that a team
scores, and its Blocks and the cards that it takes out to the points that it allows. No game is played.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import ceil
from statistics import fmean
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, QUARTERS, BasicGame, BasicPlayer, TeamPage
from kitgen.game.deck import DECK_SIZE, SUIT_SIZE, ace_up, parse_cards, place
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, kit_title
from kitgen.game.meeting import Meeting, Terms, strip
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats, Ints
from kitgen.model.basic.charts import Guard, early_spread, kids_charts, mean_points, shot_chart
from kitgen.model.forecast import BITS_A_TURN
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.team_strength import average_team, expected, margin, opening_pair, rating, to_half_point
from kitgen.store.bundled import data_table

TUNING = data_table("basic")
PAGE, DEFENSE, COSTS, KIDS = (TUNING[name] for name in ("page", "defense", "costs", "kids"))
DEALING_ORDER = (0, 2, 1, 3)  # the quarters, as they get spare boxes and circles; a short game stays short
REBOUNDS = tuple(PAGE["rebounds"])
USUAL_GUARD = Guard(parse_cards(DEFENSE["usual_cards"]), tuple(DEFENSE["usual_blocks"]))


class Aim(NamedTuple):
    """A team's means against one opponent in the full game, on a neutral court."""

    points: float
    allowed: float
    home_edge: float
    shares: Mapping[str, float]  # of its points, by player


class Price(NamedTuple):
    """What the average team scores against one defense."""

    allowed: float
    early: float  # before the last quarter, and beyond what it scores against the usual defense


def team_pages(kit: Kit, teams: Sequence[Team], kids: bool = False) -> list[TeamPage]:
    """Make each team's page. Pages for children are all equal, and hold the 18 who play most."""
    if kids:
        return _kids_pages(kit, [(team, most_used(team)[:MOST_ROWS]) for team in teams])
    return [team_page(kit, team) for team in teams]


def team_page(kit: Kit, team: Team, featured: Collection[str] = ()) -> TeamPage:
    """Make a team's page. The `featured` players are sure of a row, which is marked.

    In a kit of two teams, which may be far apart, it is fitted to the other one as that was built.
    """
    page = _league_page(kit, team, featured)
    if len(kit.teams) != 2:
        return page
    other = next(each for each in kit.teams if each.name != team.name)
    opponent = _league_page(kit, other.original or other, ())
    return _refitted(page, _aim(kit, team, opponent.team), opponent)


def _league_page(kit: Kit, team: Team, featured: Collection[str]) -> TeamPage:
    """Fit a page's defense, and then its offense, against the league's average team."""
    average = _at_level(average_team(kit), kit.level)
    aim = _aim(kit, team, average)
    prices = _prices(replace(kit, teams=(average,), printed=(), results=(), outsiders=()))

    def cost(guard: Guard) -> float:
        return float((prices[guard].allowed - aim.allowed) ** 2 + COSTS["cards"] * len(guard.takes_out) ** 2)

    guard = min(prices, key=cost)
    allowed, early = prices[guard]
    page = _blank_page(kit, team, _regulars(kit, team, featured), aim)
    page = replace(page, takes_out=guard.takes_out, blocks=guard.blocks, allows=round(early))
    # What the defense lets in by rounding is made up in its own score, so that the margin stays true.
    aim = aim._replace(points=aim.points + allowed - aim.allowed)
    page = _with_offense(page, aim, USUAL_GUARD, page.allows - early)
    return _with_earners(kit, replace(page, rating=rating(kit, team)), featured)


def basic_game_of(meeting: Meeting, featured: Collection[str] = ()) -> BasicGame:
    """Give the two teams' pages, on the meeting's terms.

    A team that meets itself is split into two even sides. So are children whose opponent is a stand-in.
    """
    kits, teams, asked = meeting.kits, meeting.teams, meeting.terms
    if asked.kids and teams[0].generated != teams[1].generated:
        real = 1 if teams[0].generated else 0
        kits, teams = (kits[real], kits[real]), (teams[real], teams[real])
    split = teams[0] == teams[1] and len(teams[0].players) >= 2 * CRUNCH_TURNS
    if asked.kids:
        rosters = _halves(teams[0].players) if split else [team.players for team in teams]
        pages = _kids_pages(kits[0], list(zip(teams, rosters, strict=True)), featured)
    elif split:
        pages = _split_pages(kits[0], teams[0], featured)
    else:
        pages = [team_page(kit, team, featured) for kit, team in zip(kits, teams, strict=True)]
        if meeting.two_kits:
            # They have no average team in common, so the offenses and ratings are fitted to each other.
            home, away = (
                _refitted(own, _aim(kits[0], own.team, other.team), other)
                for own, other in (pages, pages[::-1])
            )
            pages = [home, replace(away, rating=home.rating - to_half_point(margin(kits[0], *teams)))]
    if split:
        pages = [replace(page, half=half) for page, half in zip(pages, PAGE["halves"], strict=True)]
    terms = Terms(asked.neutral or split, asked.handicap, asked.short, asked.kids)
    return BasicGame((pages[0], pages[1]), terms)


def opening_game(kit: Kit, printed: Sequence[Team] = ()) -> BasicGame:
    """Give the pairing that a build prints, from among these teams or else the kit's printed ones."""
    home, away = opening_pair(kit, printed)
    return BasicGame((team_page(kit, home), team_page(kit, away)))


def most_used(team: Team) -> list[Player]:
    """Sort the whole roster by its part in the game plan."""
    time, touches = team.plan.time_on_floor(), team.plan.touches()
    return sorted(team.players, key=lambda player: (-time[player.name], -touches[player.name]))


def _aim(kit: Kit, team: Team, opponent: Team) -> Aim:
    neutral = expected(kit, team, opponent)
    shares = {each.name: ratio(neutral.players.get(each.name, 0), neutral.points) for each in team.players}
    home_edge = margin(kit, team, opponent, at_home=True) - neutral.points + neutral.allowed
    return Aim(neutral.points, neutral.allowed, home_edge, shares)


def _most_rows(kit: Kit) -> int:
    return MOST_ROWS if kit.rules.everyone_plays else int(PAGE["rows"])


def _regulars(kit: Kit, team: Team, featured: Collection[str]) -> list[Player]:
    """Choose those whom the game plan uses most, and the `featured` players even if it does not."""
    time = team.plan.time_on_floor()
    playing = [player for player in most_used(team) if time[player.name] or player.name in featured]
    return sorted(playing, key=lambda player: player.name not in featured)[: _most_rows(kit)]


def _blank_page(kit: Kit, team: Team, players: Sequence[Player], aim: Aim) -> TeamPage:
    """Make a page with no boxes. The best scorers lead it and have crunch time, the long shooter last."""
    rows = tuple(
        BasicPlayer(each, shot_chart(each.card, each.free_throw, kit.era_of(each).bonus))
        for each in sorted(players, key=lambda player: -aim.shares[player.name])
    )
    crunch = tuple(sorted(range(CRUNCH_TURNS), key=lambda at: (rows[at].chart.three, -at)))
    return TeamPage(team, rows, crunch, rebounds=REBOUNDS, league=kit_title(kit), credit=kit.credit)


def _with_offense(page: TeamPage, aim: Aim, against: Guard, strip_shift: float) -> TeamPage:
    """Give a page the boxes, the house Rebounds and the strips with which it scores as aimed."""
    a_rebound = fmean(
        row.chart.points for row in page.players
    )  # less in crunch time, where it may go unspent
    about = int(np.clip(ratio(aim.home_edge, a_rebound), 0, PAGE["most_houses"] - 1))
    choices = [(*_by_quarter(about), 0), (*_by_quarter(about), 1), (*_by_quarter(about + 1), 0)]
    page = _with_boxes(replace(page, home_rebounds=choices[1]), aim, against)
    neutral, spread = mean_points(page, against), early_spread(page, against)
    at_home = {houses: mean_points(page, against, houses) for houses in choices}
    houses = min(at_home, key=lambda each: abs(at_home[each].sum() - neutral.sum() - aim.home_edge))
    return replace(
        page,
        home_rebounds=houses,
        strip=strip(neutral[: QUARTERS - 1].sum() + strip_shift, spread),
        home_strip=strip(at_home[houses][: QUARTERS - 1].sum() + strip_shift, spread),
    )


def _refitted(page: TeamPage, aim: Aim, opponent: TeamPage) -> TeamPage:
    """Fit a page's offense to one opponent's defense."""
    return _with_offense(page, aim, Guard(opponent.takes_out, opponent.blocks), -opponent.allows)


def _with_boxes(page: TeamPage, aim: Aim, against: Guard) -> TeamPage:
    """Give each row its share of the points. The end of the bench covers for those who are left off."""
    wanted = np.array([aim.points * aim.shares[row.name] for row in page.players])
    real = np.array([row.player.source.per_game("points") or 0 for row in page.players])
    stars = [at for at in np.argsort(-real, kind="stable")[: PAGE["stars"]] if real[at]]
    wanted[stars] += np.clip((real - wanted)[stars], -PAGE["leaning"], PAGE["leaning"])
    core = {player.name for player in most_used(page.team)[: PAGE["core"]]}
    weights = np.array([1 if row.name in core else COSTS["bench"] for row in page.players], float)
    weights[stars] = COSTS["star"]
    a_box = np.array([row.chart.points for row in page.players])
    fewest = ceil(QUARTERS / len(a_box))  # so that no quarter is empty
    most = PAGE["most_turns"]
    exact = np.array(list(map(ratio, wanted, a_box)))
    counts = np.maximum(exact * min(ratio(most - fewest * len(exact), exact.sum()), 1), fewest).astype(int)
    # A move gives a box to one row or to none, and takes one from one row or from none.
    units = np.eye(len(a_box) + 1, len(a_box), dtype=int)
    moves = (units[:, None] - units).reshape(-1, len(a_box))
    for _ in range(PAGE["refits"]):  # a moved box changes a little what the circles and the defense do
        page = _dealt(page, counts)
        neutral = mean_points(page, against).sum(axis=0)
        from_houses = mean_points(page, against, page.home_rebounds).sum(axis=0) - neutral
        # In half their games the top rows get most of the house Rebounds, which is more than their share.
        beyond_share = from_houses - ratio(from_houses.sum(), wanted.sum()) * wanted
        errors: Floats = neutral + beyond_share / 2 - wanted
        while True:
            tried = errors + moves * a_box
            own = tried**2 * weights  # and squared again, so that no one player bears the team's rounding
            team = (tried.sum(axis=1) + wanted.sum() - aim.points) ** 2
            costs = (own + own**2).sum(axis=1) + COSTS["team"] * team
            costs[((counts + moves).min(axis=1) < fewest) | ((counts + moves).sum(axis=1) > most)] = np.inf
            if costs[best := costs.argmin()] >= costs[0] - 1e-9:  # the first move changes nothing
                break
            counts, errors = counts + moves[best], tried[best]
    return _dealt(page, counts)


def _dealt(page: TeamPage, counts: Ints) -> TeamPage:
    """Deal the boxes round the quarters, so that they come out level for each player and for the team."""
    firsts = np.cumsum(counts) - counts
    rows = zip(page.players, counts.tolist(), firsts.tolist(), strict=True)
    return replace(page, players=tuple(replace(row, boxes=_by_quarter(count, at)) for row, count, at in rows))


def _by_quarter(count: int, first: int = 0) -> tuple[int, ...]:
    quarters = [DEALING_ORDER[each % QUARTERS] for each in range(first, first + count)]
    return tuple(map(quarters.count, range(QUARTERS)))


@lru_cache(maxsize=4)
def _at_level(average: Team, level: float) -> Team:
    """Turn the average team's misses into twos, or the reverse, until it is as good as the league's teams.

    A defense acts in proportion to the offense that it meets, so it must be priced on a usual one.
    """
    twos = level / 2 * DECK_SIZE / (STRETCHES * average.pace / BITS_A_TURN)  # more on each card
    players = []
    for at, player in enumerate(average.players):
        card = player.card
        more = min(max(round(twos * (at + 1)) - round(twos * at), -card.two), card.miss)
        players.append(replace(player, card=replace(card, two=card.two + more, miss=card.miss - more)))
    return replace(average, players=tuple(players))


@lru_cache(maxsize=4)
def _prices(kit: Kit) -> dict[Guard, Price]:
    """Price every defense, in a kit of just the average team, which no change to a card or a roster moves.

    A good defense takes out diamonds that score, from the king down, and then spades. A poor one, clubs.
    """
    (average,) = kit.teams
    aim = _aim(kit, average, average)
    page = _with_boxes(_blank_page(kit, average, _regulars(kit, average, ()), aim), aim, USUAL_GUARD)
    scoring = min(row.chart.three + row.chart.two for row in page.players)  # the cards at the ladder's top
    baskets = (*range(place("K", "♦"), min(scoring, place("K", "♥"))), *ace_up("♠"))
    taken = dict.fromkeys(cards[:count] for count in range(SUIT_SIZE) for cards in (baskets, ace_up("♣")))
    usual, prices = mean_points(page, USUAL_GUARD), {}
    for guard in map(Guard._make, product(taken, map(tuple, DEFENSE["blocks"]))):
        more = mean_points(page, guard) - usual
        prices[guard] = Price(aim.points + float(more.sum()), float(more[: QUARTERS - 1].sum()))
    return prices


def _with_earners(kit: Kit, page: TeamPage, featured: Collection[str]) -> TeamPage:
    """Credit the Blocks to those who stop the most shots, and the Rebounds to the best rebounders."""
    time = page.team.plan.time_on_floor()
    lines = [rating_of(kit, row.player).topped_up for row in page.players]
    floor = [ratio(time[row.name] or 1, line.minutes) for row, line in zip(page.players, lines, strict=True)]
    blocks = _earned([line.blocks * share for line, share in zip(lines, floor, strict=True)], page.blocks)
    rebounds = _earned([line.rebounds * on for line, on in zip(lines, floor, strict=True)], page.rebounds)
    rows = (
        replace(row, blocks=blocks[at], rebounds=rebounds[at], featured=row.name in featured)
        for at, row in enumerate(page.players)
    )
    return replace(page, players=tuple(rows))


def _earned(figures: Sequence[float], circles: Sequence[int]) -> Counter[int]:
    """Share circles between the rows with the two best figures."""
    best, second, *_ = sorted(range(len(figures)), key=lambda at: -figures[at])
    return Counter({best: sum(circles) - sum(circles) // 3, second: sum(circles) // 3})


def _halves(ranked: Sequence[Player]) -> list[Sequence[Player]]:
    """Let two sides pick in turn. The second picks twice to begin."""
    return [[each for at, each in enumerate(ranked) if (at + 1) // 2 % 2 == side] for side in (0, 1)]


def _split_pages(kit: Kit, team: Team, featured: Collection[str]) -> list[TeamPage]:
    """Make two pages of one team, each of which scores and defends as the whole team does."""
    whole, aim = team_page(kit, team), _aim(kit, team, team)
    everyone = sorted(most_used(team), key=lambda player: player.name not in featured)[: 2 * _most_rows(kit)]
    pages = []
    for players in _halves(sorted(everyone, key=lambda player: -aim.shares[player.name])):
        theirs = sum(aim.shares[player.name] for player in players)
        own = aim._replace(shares={each.name: ratio(aim.shares[each.name], theirs) for each in players})
        blank = _blank_page(kit, team, players, own)
        page = replace(whole, players=blank.players, crunch=blank.crunch)
        pages.append(_with_earners(kit, _refitted(page, own, whole), featured))
    return pages


def _kids_pages(
    kit: Kit, sides: Sequence[tuple[Team, Sequence[Player]]], featured: Collection[str] = ()
) -> list[TeamPage]:
    """Make equal pages. Teammates have as many boxes as each other, in order of name, which ranks nobody.

    A Rebound is worth just what a box is, so a page that has fewer boxes has so many more Rebounds.
    """
    for team, players in sides:
        if len(players) > MOST_ROWS:
            raise InputError(
                f"{team.title} has {len(players)} players, and a page for children holds {MOST_ROWS}. "
                f"Let {team.title} play itself, or build the kit with fewer players on the team."
            )
    boxes = _equal_boxes({len(players) for _, players in sides})
    most_turns, pages = max(size * each for size, each in boxes.items()), []
    for team, players in sides:
        charts, each = kids_charts(team), boxes[len(players)]
        rows = tuple(
            BasicPlayer(player, charts[player.name], (0, 0, 0, each), featured=player.name in featured)
            for player in sorted(players, key=lambda player: anyascii(player.name).casefold())
        )
        rebounds = KIDS["circles"] + most_turns - each * len(players)
        page = TeamPage(team, rows, tuple(range(CRUNCH_TURNS)), league=kit_title(kit), credit=kit.credit)
        pages.append(replace(page, blocks=(0, 0, 0, KIDS["circles"], 0), rebounds=(0, 0, 0, rebounds, 0)))
    return pages


def _equal_boxes(sizes: Collection[int]) -> dict[int, int]:
    """Choose each child's boxes for each size of team, so that the teams' totals are as near as can be."""
    fewest, most = KIDS["turns"]

    def misfit(boxes: Mapping[int, int]) -> tuple[int, int]:
        totals = [size * each for size, each in boxes.items()]
        outside = max(fewest - min(totals), max(totals) - most, 0)
        return 2 * (max(totals) - min(totals)) + outside, abs(min(totals) + max(totals) - fewest - most)

    choices = (
        {size: min(max(round(turns / size), 1), KIDS["most_boxes"]) for size in sizes}
        for turns in range(1, 2 * most)
    )
    return min(choices, key=misfit)
