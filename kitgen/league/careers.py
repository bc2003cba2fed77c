"""From a kit to the careers of its players, and back to a kit with their new cards and lines."""

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kitgen.game.card import Card, exact_output
from kitgen.game.kit import Kit
from kitgen.game.league import Career
from kitgen.game.line import Line
from kitgen.game.rules import STRETCHES
from kitgen.game.team import Player, Team
from kitgen.model.planner import with_marked_cards, with_shooter
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.team_strength import average_team, strengths
from kitgen.model.worth import MOST_TEAMWORK, worth_a_minute
from kitgen.store.bundled import data_table

CLASSMATES = 2  # neighbors on a roster who start in the same year, so that a team's core ages together
FIRST_BIG = 4  # players whose own position is this or higher are drafted apart from the rest
JERSEYS = [str(number) for number in range(56) if number % 10 <= 5]
OFF_THE_LADDER = ("offensive_rebounds", "defensive_rebounds", "assists", "steals", "blocks", "fouls")


@dataclass(frozen=True)
class Member:
    """One place on a roster. The player's card may lag behind the marks until the kit is made anew."""

    player: Player
    career: Career
    touches: int  # in the game plan; these two stay with the place when he retires
    stretches: int

    @property
    def big(self) -> bool:
        return self.player.positions[0] >= FIRST_BIG

    @property
    def unmarked(self) -> Player:
        """The player with his card as it was first printed."""
        return replace(self.player, card=self.career.card, defense=self.career.claims)

    def talent(self, kit: Kit) -> int:
        """Return what he would be worth over a whole game with no marks, in tenths of a point."""
        return round(10 * kit.rules.minutes * worth_a_minute(kit, self.unmarked))


def members(kit: Kit, known: Iterable[Career], years: int) -> list[Member]:
    """List every player with his career. A card that was edited by hand counts as newly printed.

    Newcomers are given years in turn down the roster, so that no team and no class has all the stars.
    """
    careers = _followed(kit, known)
    found = []
    for at, team in enumerate(kit.teams):
        touches, stretches = team.plan.touches(), team.plan.time_on_floor()
        by_use = sorted(team.players, key=lambda player: (-touches[player.name], -stretches[player.name]))
        for player in team.players:
            old = careers.get((team.name, player.name))
            year = old.year if old else (at + by_use.index(player) // CLASSMATES) % years + 1
            if (
                not old
                or old.marked_claims != player.defense
                or not scores_alike(old.marked_card, player.card)
            ):
                old = Career(
                    team=team.name, name=player.name, year=year, card=player.card, claims=player.defense
                )
            found.append(Member(player, old, touches[player.name], stretches[player.name]))
    return found


def _followed(kit: Kit, known: Iterable[Career]) -> dict[tuple[str, str], Career]:
    """By team and name. A career follows a player who was traded or renamed."""
    left = {(career.team, career.name): career for career in known}
    players = {(team.name, player.name): player for team, player in kit.players()}
    careers = {key: left.pop(key) for key in players if key in left}
    for (team, name), player in players.items():
        his = [key for key in left if key[1] == name] or [
            key
            for key, career in left.items()
            if career.marked_claims == player.defense and scores_alike(career.marked_card, player.card)
        ]
        if his and (team, name) not in careers:
            careers[team, name] = replace(left.pop(his[0]), team=team, name=name)
    return careers


def new_name(taken: Collection[str], chance: random.Random) -> str:
    """Make up a name that nobody has."""
    names, name = data_table("rookie-names"), ""
    while not name or name in taken:
        initial = f" {chance.choice(names['last'])[0]}." if name else ""
        name = f"{chance.choice(names['first'])}{initial} {chance.choice(names['last'])}"
    return name


def new_number(worn: Collection[str], chance: random.Random) -> str:
    """Pick a jersey that no teammate wears."""
    return chance.choice([number for number in JERSEYS if number not in worn] or [""])


def rookie(place: Member, drafted: Member, name: str, number: str, kit: Kit) -> Member:
    """Make a new player with a retired card, wiped clean, in the place and limits of the one who left."""
    role = place.player
    player = replace(
        drafted.player,
        name=name,
        number=number,
        source=rookie_line(role, drafted.player, kit),
        grades=None,
        position=role.position,
        positions=role.positions,
        covers=role.covers,
        left_for=role.left_for,
        stretches=role.stretches,
        touches=role.touches,
    )
    career = replace(drafted.career, team=place.career.team, name=name, year=1, offense=0, defense=0)
    return replace(place, player=player, career=career)


def next_kit(kit: Kit, title: str, before: Sequence[Member], after: Sequence[Member]) -> Kit:
    """Make next season's kit. The rosters before and after the off-season follow the kit's players' order.

    As after a trade, teamwork cards make up what the draft is worth beyond what the cards show.
    """
    old, new = (_teams(kit, [member.unmarked for member in roster]) for roster in (before, after))
    gained = dict.fromkeys((team.name for team in kit.teams), 0.0)
    for was, now in zip(before, after, strict=True):
        if now.career.year == 1:
            gained[now.career.team] += (now.talent(kit) - was.talent(kit)) / 10 * now.stretches / STRETCHES
    missing = np.array(list(gained.values())) - (strengths(kit, new) - strengths(kit, old))
    average = average_team(kit)
    poor, good = strengths(kit, [_with_more_teamwork(average, count) for count in (-STRETCHES, STRETCHES)])
    more_cards = np.rint(missing / (good - poor) * 2 * STRETCHES).astype(int).tolist()
    teams = map(_with_more_teamwork, _teams(kit, [_as_marked(member, kit) for member in after]), more_cards)
    unplayed: dict[str, Any] = dict.fromkeys(("original", "season_plan", "points_allowed"))
    made = tuple(replace(with_shooter(team), defense_estimated=True, **unplayed) for team in teams)
    return replace(kit, title=title, teams=made, results=())


def _teams(kit: Kit, everyone: Sequence[Player]) -> list[Team]:
    """Put these players in the places of the kit's, in order."""
    places, teams = iter(everyone), []
    for team in kit.teams:
        heirs = {player.name: next(places) for player in team.players}
        plan = team.plan.renamed({name: heir.name for name, heir in heirs.items()})
        teams.append(replace(team, players=tuple(heirs.values()), plan=plan))
    return teams


def _with_more_teamwork(team: Team, cards: int) -> Team:
    count = min(max(sum(row.teamwork for row in team.plan.stretches) + cards, -MOST_TEAMWORK), MOST_TEAMWORK)
    return replace(team, plan=with_marked_cards(team.plan, "teamwork", count))


def _as_marked(member: Member, kit: Kit) -> Player:
    player = replace(
        member.player, card=member.career.marked_card, defense=member.career.marked_claims, minutes=None
    )
    unchanged = member.career.year > 1 and scores_alike(player.card, member.player.card)
    return player if unchanged else projected(player, kit)


def rookie_line(leaving: Player, drafted: Player, kit: Kit) -> Line:
    """Return the minutes and plays of the player who leaves, with the habits of the one who is drafted."""
    place, habits = (rating_of(kit, player) for player in (leaving, drafted))
    scale = ratio(place.topped_up.minutes, habits.topped_up.minutes)
    taken = {name: getattr(habits.topped_up, name) * scale for name in OFF_THE_LADDER}
    return replace(place.topped_up, **taken).line(place.games)


def projected(player: Player, kit: Kit) -> Player:
    """Give a player a line that is what his card does, in a season of about as many plays as before."""
    rating = rating_of(kit, player)
    turn = exact_output(player.card, player.free_throw, kit.bonus)
    plays = round(rating.topped_up.plays, -1) + 1  # safely over the fewest that are trusted
    turns = ratio(plays, turn.plays)
    made = {name: figure * turns for name, figure in vars(turn).items() if name != "rebounds"}
    line = replace(rating.topped_up, **made).line(rating.games, digits=2)
    return replace(player, source=line, projected=True, era="", grades=None, schedule_correction=0.0)


def scores_alike(one: Card, other: Card) -> bool:
    """Say whether two cards differ only in which of their misses come back."""
    return one.counts[:5] == other.counts[:5]
