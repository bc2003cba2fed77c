"""The changes that can be made to a roster. Each gives a new kit, or is refused with its cause."""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import STANDARD_CARD, STANDARD_FREE_THROW
from kitgen.game.deck import MOST_CLAIMS
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.team import Player, Rotation, Team
from kitgen.model.cards.claims import defender
from kitgen.model.cards.regrade import fitted
from kitgen.model.players.ratings import rating_of
from kitgen.model.rosters.adjusting import adjusted, as_he_came, record_of
from kitgen.model.rosters.rotations import planned


def sit(kit: Kit, team: Team, player: Player) -> Kit:
    if player in team.sitting:
        raise InputError(f"{player.name} is sitting out already.")
    return kit.with_team(adjusted(kit, team, _without(team.players, player), [*team.sitting, player]))


def bring_back(kit: Kit, team: Team, player: Player) -> Kit:
    if player not in team.sitting:
        raise InputError(f"{player.name} is not sitting out, so there is no need to bring this player back.")
    return kit.with_team(adjusted(kit, team, [*team.players, player], _without(team.sitting, player)))


def everyone_back(kit: Kit) -> Kit:
    teams = (adjusted(kit, team, team.everyone, ()) if team.sitting else team for team in kit.teams)
    return replace(kit, teams=tuple(teams))


def exchange(kit: Kit, one: Team, sent: Player | None, other: Team, received: Player | None) -> Kit:
    """A trade, or with one player left out, a move. Whoever was sitting out plays for his new team."""
    if one.name == other.name:
        raise InputError(f"Both teams are {one.title}. Name two different teams.")
    kit = swap(kit, one, sent, received and as_he_came(other, received))
    return swap(kit, other, received, sent and as_he_came(one, sent))


def swap(kit: Kit, team: Team, leaving: Player | None, arriving: Player | None) -> Kit:
    players, sitting = _without(team.players, leaving), _without(team.sitting, leaving)
    if arriving:
        _refuse_namesake(team, arriving.name, [*players, *sitting])
        players.append(arriving)
    return kit.with_team(adjusted(kit, team, players, sitting))


def newcomer(kit: Kit, team: Team, entry: Entry) -> Player:
    """A card for someone from outside the kit, made as if he had played in this team's season."""
    blank = Player(
        name=entry.name,
        number=entry.number,
        position=entry.position,
        card=STANDARD_CARD,
        free_throw=STANDARD_FREE_THROW,
        source=entry.source,
        grades=entry.grades,
        era=(team.original or team).players[0].era,
    )
    own = defender(rating_of(kit, blank).season, entry.position, kit.era_of(blank).baseline)
    defense = own.claims(min(max(round(own.net), -MOST_CLAIMS), MOST_CLAIMS))
    return replace(fitted(kit, blank, team.players), defense=defense)


def with_minutes(kit: Kit, team: Team, player: Player, minutes: float | None) -> Kit:
    """None gives him back his usual share of the game."""
    if player in team.sitting:
        raise InputError(f"{player.name} is sitting out. Bring this player back first.")
    if minutes is not None and not 0 <= minutes <= kit.rules.minutes:
        raise InputError(f"{player.name} cannot play {minutes:g} minutes. Give 0 to {kit.rules.minutes}.")
    changed = _with(team, player, replace(player, minutes=minutes))
    return kit.with_team(adjusted(kit, team, changed.players, changed.sitting))


def relabeled(kit: Kit, team: Team, player: Player, name: str, number: str) -> Kit:
    """He is renamed in the teams' originals too, so that he is still known there."""
    _refuse_namesake(team, name, _without(team.everyone, player))

    def remembering(each: Team) -> Team:
        was = each.original and record_of(player, each.original.everyone)
        if not (each.original and was) or name in (one.name for one in _without(each.original.everyone, was)):
            return each
        return replace(each, original=_with(each.original, was, replace(was, name=name, number=number)))

    kit = kit.with_team(_with(team, player, replace(player, name=name, number=number)))
    return replace(kit, teams=tuple(map(remembering, kit.teams)))


def with_rotation(kit: Kit, team: Team, rotation: Rotation) -> Kit:
    """The original roster is planned afresh, and then the changes to it are made again."""
    if not team.original:
        return planned(kit, rotation, [team.name])
    original = planned(kit.with_team(team.original), rotation, [team.name]).team(team.name)
    team = replace(team, rotation=rotation, original=original)
    return kit.with_team(adjusted(kit, team, team.players, team.sitting))


def _with(team: Team, old: Player, new: Player) -> Team:
    players, sitting = (
        tuple(new if each is old else each for each in group) for group in (team.players, team.sitting)
    )
    return replace(team, players=players, sitting=sitting, plan=team.plan.renamed({old.name: new.name}))


def _without(players: Sequence[Player], leaving: Player | None) -> list[Player]:
    return [each for each in players if each is not leaving]


def _refuse_namesake(team: Team, name: str, others: Sequence[Player]) -> None:
    if name.casefold() in (each.name.casefold() for each in others):
        raise InputError(
            f'{team.title} already has a player "{name}". Rename one of them, or remove one, first.'
        )
