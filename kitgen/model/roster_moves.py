"""The changes that can be made to a roster. Each gives a new kit, or is refused with its cause.

A changed team is worked out from its `original` and from who is there now, never from the changes on the way.
So a change and its opposite leave the team exactly as it was. Only its sheet changes, and nobody's card.
"""

from collections.abc import Sequence
from dataclasses import replace

from kitgen.game.card import STANDARD_CARD, STANDARD_FREE_THROW
from kitgen.game.deck import MOST_CLAIMS
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.rules import POSITIONS, STRETCHES
from kitgen.game.team import Player, Rotation, Team
from kitgen.game.words import listed
from kitgen.model.cards import defender
from kitgen.model.lineups import SLOTS
from kitgen.model.planner import (
    NoPlanFits,
    Role,
    game_plan,
    game_wishes,
    substitutes,
    with_plan,
    with_positions,
)
from kitgen.model.profile import ratio
from kitgen.model.ratings import rating_of
from kitgen.model.regrade import fitted, misses_on
from kitgen.model.rotations import over_the_season, replanned, usual_roles
from kitgen.model.worth import with_teamwork

IN_RESERVE = 1e-3  # of his usual time, for someone outside the plan: enough to rank him
LEAST_KEPT = 0.5  # of the bench's time, when arrivals want it. Beyond that, those who play least drop out


def sit(kit: Kit, team: Team, player: Player) -> Kit:
    """Take him out of the games. One who was brought in after he had left is simply gone again."""
    if player in team.sitting:
        raise InputError(f"{player.name} is sitting out already.")
    if _is_away(team, player) and player.minutes is not None:
        return with_minutes(kit, team, player, None)
    return kit.with_team(_adjusted(kit, team, _without(team.players, player), [*team.sitting, player]))


def bring_back(kit: Kit, team: Team, player: Player) -> Kit:
    """Bring back someone who is sitting out, or who left in mid-season, for his usual minutes."""
    if player in team.sitting:
        return kit.with_team(_adjusted(kit, team, [*team.players, player], _without(team.sitting, player)))
    if not (_is_away(team, player) and player.minutes is None):
        raise InputError(f"{player.name} is not sitting out, so there is no need to bring this player back.")
    [usual] = usual_roles(kit, [player], team.players)
    return with_minutes(kit, team, player, max(round(usual.minutes), 1) * kit.rules.minutes / STRETCHES)


def _is_away(team: Team, player: Player) -> bool:
    """Whether he is one of the team's own, whom its plan left out because he was traded in the season."""
    original = team.original or team
    return original.has_left(player) and player.among(original.players) is not None


def everyone_back(kit: Kit) -> Kit:
    """The kit with nobody sitting out."""
    teams = (_adjusted(kit, team, team.everyone, ()) if team.sitting else team for team in kit.teams)
    return replace(kit, teams=tuple(teams))


def exchange(kit: Kit, one: Team, sent: Player | None, other: Team, received: Player | None) -> Kit:
    """A trade, or with one player left out, a move. Whoever was sitting out plays for his new team."""
    if one.name == other.name:
        raise InputError(f"Both teams are {one.title}. Name two different teams.")
    return _swap(_swap(kit, one, sent, received), other, received, sent)


def add(kit: Kit, team: Team, entry: Entry, season: str | None) -> Kit:
    """Add someone from outside the kit, with a card made as if he had played in this team's season."""
    blank = Player(
        name=entry.name,
        number=entry.number,
        position=entry.position,
        card=STANDARD_CARD,
        free_throw=STANDARD_FREE_THROW,
        source=entry.source,
        grades=entry.grades,
        era=(team.original or team).players[0].era,
        season=season,
    )
    own = defender(rating_of(kit, blank).season, entry.position, kit.era_of(blank).baseline)
    defense = own.claims(min(max(round(own.net), -MOST_CLAIMS), MOST_CLAIMS))
    kit = _swap(kit, team, None, replace(fitted(kit, blank, team.players), defense=defense))
    team = kit.team(team.name)
    placed = with_positions(team, usual_roles(kit, team.players)).player(entry.name)
    return kit.with_team(_with(team, team.player(entry.name), placed))


def remove(kit: Kit, team: Team, player: Player) -> Kit:
    """Take him out of the kit, and out of every record that it keeps of its teams as they were."""
    kit = _swap(kit, team, player, None)
    everyone = [each for own in kit.teams for each in own.everyone]
    return replace(kit, teams=tuple(_forgetting(kit, own, everyone) for own in kit.teams))


def _forgetting(kit: Kit, team: Team, everyone: Sequence[Player]) -> Team:
    """If its original has someone who is not among `everyone`, the original without him takes its place."""
    if not team.original:
        return team
    kept = [each for each in team.original.players if each.among(everyone)]
    if len(kept) == len(team.original.players):
        return replace(team, original=replace(team.original, sitting=()))
    if len(kept) < POSITIONS:
        return replace(team, original=None, season_plan=None, depleted=True)
    team = replace(team, depleted=True, season_plan=None)
    original = replace(_adjusted(kit, team.original or team, kept, ()), original=None, season_plan=None)
    return _adjusted(kit, replace(team, original=original), team.players, team.sitting)


def _swap(kit: Kit, team: Team, leaving: Player | None, arriving: Player | None) -> Kit:
    players, sitting = _without(team.players, leaving), _without(team.sitting, leaving)
    if arriving:
        _refuse_namesake(team, arriving.name, [*players, *sitting])
        players.append(arriving)
    return kit.with_team(_adjusted(kit, team, players, sitting))


def with_minutes(kit: Kit, team: Team, player: Player, minutes: float | None) -> Kit:
    """Set his minutes a game. None gives him back his usual share."""
    if player in team.sitting:
        raise InputError(f"{player.name} is sitting out. Bring this player back first.")
    if minutes is not None and not 0 <= minutes <= kit.rules.minutes:
        raise InputError(f"{player.name} cannot play {minutes:g} minutes. Give 0 to {kit.rules.minutes}.")
    changed = _with(team, player, replace(player, minutes=minutes))
    return kit.with_team(_adjusted(kit, team, changed.players, changed.sitting))


def relabeled(kit: Kit, team: Team, player: Player, name: str, number: str) -> Kit:
    """Set his name and number. He is renamed in the teams' originals too, so that he is still known there."""
    _refuse_namesake(team, name, _without(team.everyone, player))

    def remembering(each: Team) -> Team:
        was = each.original and player.among(each.original.everyone)
        if not (each.original and was) or name in (one.name for one in _without(each.original.everyone, was)):
            return each
        return replace(each, original=_with(each.original, was, replace(was, name=name, number=number)))

    kit = kit.with_team(_with(team, player, replace(player, name=name, number=number)))
    return replace(kit, teams=tuple(map(remembering, kit.teams)))


def with_rotation(kit: Kit, team: Team, rotation: Rotation) -> Kit:
    """Plan the original roster afresh, and then make the changes to it again."""
    original = team.original or team
    original = replanned(kit.with_team(original), rotation, [original]).team(team.name)
    return kit.with_team(_from_original(kit, team, original))


def at_season_average(kit: Kit) -> Kit:
    """The kit as it replays its season. A plan that was edited by hand is played as it stands."""
    teams = (
        team
        if team.rotation == "season" or team.has_edited_plan
        else _from_original(kit, team, over_the_season(kit, team.original or team))
        for team in kit.teams
    )
    return replace(kit, teams=tuple(teams))


def _from_original(kit: Kit, team: Team, original: Team) -> Team:
    if not team.original:
        return original
    return _adjusted(kit, replace(team, original=original), team.players, team.sitting)


def _adjusted(kit: Kit, team: Team, players: Sequence[Player], sitting: Sequence[Player]) -> Team:
    """The team with this roster, the plan that suits it, and the teamwork cards that the change is worth."""
    if len(players) < POSITIONS:
        raise InputError(
            f"That would leave {team.title} with {len(players)} players, and a game needs {POSITIONS}. "
            "Add a player, or bring one back, first."
        )
    original = team.original or team
    places = {player.name: at for at, player in enumerate(original.players)}
    players, sitting = (
        sorted(
            (_before_changes(original, each) for each in group),
            key=lambda each: (places.get(each.name, len(places)), each.name),
        )
        for group in (players, sitting)
    )
    kept = {name: getattr(original, name) for name in ("plan", "plan_digest", "rotation", "season_plan")}
    team = replace(team, players=tuple(players), sitting=tuple(sitting), original=None, **kept)
    stayed = [
        each for each in players if (was := each.among(original.players)) and was.minutes == each.minutes
    ]
    if len(stayed) == len(players) == len(original.players):
        return team
    # The change is measured from the original with its cards as they are now, so that an edit counts once.
    now = [each.among(team.everyone) or each for each in original.players]
    before = replace(team, players=tuple(now), sitting=())
    team = replace(team, original=replace(original, sitting=()), season_plan=None)
    return with_teamwork(kit, before, _with_new_plan(kit, team, original)).as_planned()


def _before_changes(original: Team, player: Player) -> Player:
    """The player with the limits that he had on the original team. Edits to his card stay.

    Kits of format 2 also refitted his positions and his rebound run at each change, so those go back too.
    """
    if not (was := player.among(original.everyone)):
        return player
    ladder_is_same = (was.card.counts[:5], misses_on(was.card)) == (
        player.card.counts[:5],
        misses_on(player.card),
    )
    card = was.card if ladder_is_same and not (player.house or player.by_hand or was.by_hand) else player.card
    return replace(
        player,
        card=card,
        positions=was.positions,
        covers=was.covers,
        stretches=was.stretches,
        touches=was.touches,
    )


def _with_new_plan(kit: Kit, team: Team, original: Team) -> Team:
    plan, roles = team.plan, _roles(kit, team, original)
    wanted = {role.name: round(role.minutes) for role in roles if round(role.minutes)}
    if wanted == plan.time_on_floor() and all(team.player(name).among(original.players) for name in wanted):
        # Only reserves came or went.
        return with_plan(team, replace(plan, substitutes=substitutes(roles, plan.stretches[0].lineup)))
    try:
        return with_plan(team, game_plan(roles, game_wishes(sorted(roles, key=lambda role: -role.minutes))))
    except NoPlanFits:
        names = listed([each.name for each in team.players if each.minutes is not None])
        raise InputError(
            f"With the minutes that are set for {names}, {team.title} cannot have five players on the floor "
            "all game. Change those minutes, or put them back to usual."
        ) from None


def _roles(kit: Kit, team: Team, original: Team) -> list[Role]:
    """Those who stay keep their part in the plan, and arrivals want their usual part."""
    time, touches = original.plan.time_on_floor(), original.plan.touches()
    present = [each for each in team.players if each.minutes is not None or not _is_away(team, each)]
    present = present if len(present) >= POSITIONS else list(team.players)
    stayed = {each.name for each in present if each.among(original.players)}
    usual = usual_roles(kit, present, original.players)
    arrivals = [role for role in usual if role.name not in stayed]
    reserves = [role for role in usual if role.name in stayed and role.name not in time]
    # For each empty place the next man comes up. He takes half of the free time, and the others the rest.
    empty = len(time.keys() - stayed) - len(arrivals)
    next_up = sorted(reserves, key=lambda role: -role.minutes)[: max(empty, 0)]
    free = SLOTS - sum(time[name] for name in stayed) - sum(role.minutes for role in arrivals)
    # If arrivals want more time than is free, the bench gives way together, so that no regular loses it all.
    bench = [name for name, _ in time.most_common()[POSITIONS:] if name in stayed]
    kept = min(max(1 + ratio(free, sum(time[name] for name in bench)), LEAST_KEPT), 1)

    def wanted(role: Role) -> Role:
        if role in arrivals:
            return role
        if role in next_up and free > 0:
            return role.with_time(min(role.minutes, free / 2 / len(next_up)))
        if role in reserves:
            return replace(role.with_time(IN_RESERVE * role.minutes), starts=0)
        starts = role.name in original.plan.stretches[0].lineup
        minutes = time[role.name] + IN_RESERVE * role.minutes / STRETCHES
        role = replace(role, minutes=minutes, turns=touches[role.name], starts=float(starts))
        return role.with_time(kept * minutes) if role.name in bench else role

    def as_set(role: Role, minutes: float) -> Role:
        stretches = round(STRETCHES * minutes / kit.rules.minutes)
        return replace(
            (role if role in reserves else wanted(role)).with_time(stretches), set_stretches=stretches
        )

    return [
        wanted(role) if player.minutes is None else as_set(role, player.minutes)
        for player, role in zip(present, usual, strict=True)
    ]


def _with(team: Team, old: Player, new: Player) -> Team:
    players, sitting = (
        tuple(new if each is old else each for each in group) for group in (team.players, team.sitting)
    )
    plan, season_plan = (
        each and each.renamed({old.name: new.name}) for each in (team.plan, team.season_plan)
    )
    return replace(team, players=players, sitting=sitting, plan=plan or team.plan, season_plan=season_plan)


def _without(players: Sequence[Player], leaving: Player | None) -> list[Player]:
    return [each for each in players if each is not leaving]


def _refuse_namesake(team: Team, name: str, others: Sequence[Player]) -> None:
    if name.casefold() in (each.name.casefold() for each in others):
        raise InputError(
            f'{team.title} already has a player "{name}". Rename one of them, or remove one, first.'
        )
