"""The numbers that pages print beside the cards: each player's figures, and the box score's ranks.

The ranks in each row of a plan are shared out so that rebounds, assists, steals and blocks come out right.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from kitgen.game.card import Card, Outcome, exact_output
from kitgen.game.deck import DECK_SIZE, HOME_CARDS, SUIT_SIZE, SUITS, free_throw_misses
from kitgen.game.figures import CREDITS, CreditChart, Credits, PlayerFigures, Ranks
from kitgen.game.kit import Kit
from kitgen.game.rules import FACES, POSITIONS, STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.arrays import Floats
from kitgen.model.forecast import EXTRA_BITS, face_counts
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.team_strength import average_team
from kitgen.model.worth import worth
from kitgen.store.bundled import data_table

TUNING = data_table("model")["credits"]
_BITS = np.array([outcome.bits for outcome in Outcome])
_CLAIMED = {"steals": Outcome.STEAL, "blocks": Outcome.BLOCK}  # these go to the defender, whatever the rank


def player_figures(kit: Kit, team: Team, player: Player) -> PlayerFigures:
    """What his card prints beside its ranges."""
    rating, era = rating_of(kit, player), kit.era_of(player)
    return PlayerFigures(
        grades=rating.grades(era.baseline, era.rules),
        estimated=rating.estimated,
        points_per_100=exact_output(player.card, player.free_throw, era.bonus).points_per_100,
        draft_value=worth(kit, player),
        season="" if player.projected else kit.season_of(team, player),
    )


def credit_charts(kit: Kit, teams: Sequence[Team]) -> list[CreditChart]:
    """Who gets the rebounds, assists, steals and blocks of each team, in games against the average team."""
    average = average_team(kit)
    opponent, shooters = _varied(_turns(average).mean(axis=0)), _on_floor(average)
    misses = [card % SUIT_SIZE for player in shooters for card in free_throw_misses(player.free_throw)]
    missed = np.bincount(np.array(misses, int), minlength=SUIT_SIZE) / (DECK_SIZE * len(shooters))
    return [
        _chart(kit, team, *_games(kit, team, opponent, team.pace + average.pace + EXTRA_BITS), missed)
        for team in teams
    ]


def _varied(turn: Floats) -> Floats:
    """Blur a turn along the ladder. Real players' runs end on many cards, and the average team's on few."""
    distances = np.subtract.outer(range(DECK_SIZE), range(DECK_SIZE)) / TUNING["ladder_spread"]
    near = np.exp(-(distances**2) / 2)
    blurred: Floats = near / near.sum(axis=1, keepdims=True) @ turn
    return blurred


def _on_floor(team: Team) -> list[Player]:
    return [player for lineup in team.lineups() for player in lineup]


@lru_cache(maxsize=1 << 10)
def _results(card: Card) -> Floats:
    return np.eye(len(Outcome)).take(card.ladder(), axis=0)


def _turns(team: Team) -> Floats:
    """The chances of one turn, as [stretch, position, playing card, outcome]. Half the games are at home."""
    results = np.reshape(
        [_results(each.card) for each in _on_floor(team)], (STRETCHES, POSITIONS, DECK_SIZE, -1)
    )
    for chances, row in zip(results, team.plan.stretches, strict=True):
        for card, outcome in row.teamwork_cards.items():
            chances[:, card] = np.array(Outcome) == outcome
        home_cards = list(HOME_CARDS[: row.home_cards])
        chances[:, home_cards] = (chances[:, home_cards] + (np.array(Outcome) == Outcome.TWO)) / 2
    return results * face_counts([team.plan])[0, :, :, None, None] / (FACES * DECK_SIZE)


def _games(kit: Kit, team: Team, opponent: Floats, length: float) -> tuple[Floats, Floats]:
    """What happens in a game, on offense and on defense, as [stretch, position, rank, outcome]."""
    turns = np.array([_turns(team), [opponent] * STRETCHES])
    for slot, player in enumerate(_on_floor(team)):
        guarded = turns[1][divmod(slot, POSITIONS)]
        for card, outcome in player.defense.claims().items():
            guarded[card] = guarded[card].sum() * (np.array(Outcome) == outcome)
    keeps = [each.keeps_ball * (kit.bonus.unshot if each is Outcome.FOUL else 1) for each in Outcome]
    a_possession = turns / (1 - turns.sum(axis=(2, 3)) @ keeps)[..., None, None, None]
    possessions = length / (a_possession.sum(axis=(0, 2, 3)) @ _BITS)
    by_suit = (a_possession * possessions[:, None, None, None]).reshape(
        *turns.shape[:3], len(SUITS), SUIT_SIZE, -1
    )
    offense, defense = by_suit.sum(axis=3)
    return offense, defense


def _chart(kit: Kit, team: Team, offense: Floats, defense: Floats, missed: Floats) -> CreditChart:
    """`missed` is the chance that an opponent's free throw misses on each rank."""

    def team_has(events: Floats, *outcomes: Outcome) -> Floats:
        total: Floats = events[..., list(outcomes)].sum(axis=(1, 3))[:, None].repeat(POSITIONS, axis=1)
        return total

    baskets = (Outcome.THREE, Outcome.TWO)
    trips = team_has(defense, Outcome.SHOOTING_FOUL) + (1 - kit.bonus.unshot) * team_has(
        defense, Outcome.FOUL
    )
    chances = {
        "rebounds": team_has(offense, Outcome.REBOUND_TWO, Outcome.REBOUND_THREE)
        + team_has(defense, Outcome.MISS, Outcome.MISSED_THREE, Outcome.BLOCK)
        + trips.sum(axis=2, keepdims=True) * missed,
        "assists": team_has(offense, *baskets) - offense[..., list(baskets)].sum(axis=3),
        "steals": team_has(defense, Outcome.TURNOVER),
        "blocks": team_has(defense, Outcome.MISS),
    }
    names = np.array([row.lineup for row in team.plan.stretches])
    targets, columns = _targets(kit, team), []
    for credit in CREDITS:
        claimed = defense[..., _CLAIMED[credit]].sum(axis=2) if credit in _CLAIMED else np.zeros(names.shape)
        wanted = {name: max(own[credit] - claimed[names == name].sum(), 0) for name, own in targets.items()}
        columns.append(_share_ranks(names.tolist(), chances[credit], wanted))
    return tuple(Credits(*row) for row in zip(*columns, strict=True))


def _targets(kit: Kit, team: Team) -> dict[str, dict[str, float]]:
    """Each player's rates, over his time in the plan.

    A plan rounds time to whole stretches. The most-used players get their real minutes, if those are near.
    """
    stretch = kit.rules.minutes / STRETCHES
    ratings = {player.name: rating_of(kit, player) for player in team.players}
    most_used = sorted(ratings, key=lambda name: -ratings[name].season.minutes)[: TUNING["exact_players"]]
    played = sum(team.name in (game.home, game.away) for game in kit.results)
    games = max(played, *(rating.games or 0 for rating in ratings.values()))
    targets = {}
    for name, stretches in team.plan.time_on_floor().items():
        line, real = ratings[name].topped_up, ratio(ratings[name].season.minutes, games)
        if team.rotation != "season":
            real = ratio(ratings[name].season.minutes, ratings[name].games or games)
        near = name in most_used and abs(real / stretch - stretches) <= TUNING["near_stretches"]
        minutes = real if near and not team.changed else stretches * stretch
        targets[name] = {credit: minutes * ratio(getattr(line, credit), line.minutes) for credit in CREDITS}
    return targets


def _share_ranks(names: list[list[str]], chances: Floats, wanted: dict[str, float]) -> list[Ranks]:
    """Each row in turn gives its five what the other rows leave them short of.

    `chances` is what each rank would bring in a game, as [stretch, position, rank].
    """
    whole = chances.sum(axis=2) + 1e-9
    # Where there is not enough to go round, everyone gives way alike.
    scale = min(ratio(whole.max(axis=1).sum(), sum(wanted.values())), 1)
    owed = {name: float(scale * each) for name, each in wanted.items()}
    stretches = {name: sum(name in lineup for lineup in names) for name in owed}
    given = [[owed[name] / stretches[name] for name in lineup] for lineup in names]
    owed = dict.fromkeys(owed, 0.0)
    rows: list[Ranks] = [()] * STRETCHES
    by_rank, wholes = chances.tolist(), whole.tolist()  # lists this short are quicker than arrays
    for row in list(range(STRETCHES)) * TUNING["passes"]:
        needs = [max(had + owed[name], 0) for name, had in zip(names[row], given[row], strict=True)]
        crowding = max(sum(need / each for need, each in zip(needs, wholes[row], strict=True)), 1)
        ranks: list[int] = []
        for position, name in enumerate(names[row]):
            totals = list(accumulate(by_rank[row][position][len(ranks) :], initial=0.0))
            share = needs[position] / crowding
            gaps = [abs(total - share) for total in totals]
            count = gaps.index(min(gaps))
            owed[name] += given[row][position] - totals[count]
            given[row][position] = totals[count]
            ranks += [position + 1] * count
        rows[row] = (*ranks, *[0] * (SUIT_SIZE - len(ranks)))
    return rows
