"""What can be wrong between the parts of a kit, when each part is right by itself."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kitgen.game.deck import DECK_SIZE
from kitgen.game.errors import suggest
from kitgen.game.kit import Kit
from kitgen.game.rules import POSITIONS
from kitgen.game.team import Team

LARGEST_SQUAD = 40  # the most players that one game can use
FEWEST_ENDINGS = 9  # cards that give up the ball: with fewer, a defender's claims could cover them all
MAKES_AND_ATTEMPTS = (
    ("field_goals", "field_goal_attempts"),
    ("threes", "three_attempts"),
    ("free_throws", "free_throw_attempts"),
)


@dataclass(frozen=True)
class Fault:
    """A broken rule, with its fix."""

    message: str
    team: str = ""
    player: str = ""
    unreadable: bool = False  # the part could not even be built

    def __str__(self) -> str:
        who = f"{self.player} ({self.team})" if self.player else self.team
        return f"{who}: {self.message}" if who else self.message


def faults(kit: Kit) -> list[Fault]:
    names = [team.name for team in kit.teams]
    found = [Fault("two teams have this name. Rename one.", name) for name in _repeated(names)]
    if len(names) < 2:
        found.append(Fault("The kit has fewer than two teams. Put the missing team back, or build it again."))
    found += [
        Fault(f'"printed" names the team "{name}", which is missing. Put it back, or take its name out.')
        for name in kit.printed
        if name not in names
    ]
    opponents = dict.fromkeys(name for game in kit.results for name in (game.home, game.away))
    known = {*names, *kit.outsiders}
    found += [
        Fault(
            f'The results name the team "{name}", which is missing. '
            'Put it back, or add its name to "outsiders".'
        )
        for name in opponents
        if name not in known
    ]
    return found + [fault for team in kit.teams for fault in team_faults(team)]


def team_faults(team: Team) -> Iterator[Fault]:
    names = [player.name for player in team.players]
    if len(names) < POSITIONS:
        yield Fault(f"has {len(names)} players, and a game needs {POSITIONS}. Add players.", team.name)
    for name in _repeated(names):
        yield Fault("two players on the team have this name. Rename one.", team.name, name)
    for player in team.players:
        if player.card.rebound + player.card.foul > DECK_SIZE - FEWEST_ENDINGS:
            message = (
                "a possession could go on forever, since nearly every card keeps the ball. "
                f'Make "rebound" and "foul" together at most {DECK_SIZE - FEWEST_ENDINGS}.'
            )
            yield Fault(message, team.name, player.name)
        for makes, attempts in MAKES_AND_ATTEMPTS:
            made, tried = getattr(player.source, makes), getattr(player.source, attempts)
            if made is not None and tried is not None and made > tried + 0.5:
                message = f'"source" has more "{makes}" than "{attempts}". Correct one of them.'
                yield Fault(message, team.name, player.name)
    if names:
        yield from _plan_faults(team)


def _plan_faults(team: Team) -> Iterator[Fault]:
    players = {player.name: player for player in team.players}
    plan = team.plan
    lists = [stretch.lineup for stretch in plan.stretches] + list(plan.substitutes)
    named = dict.fromkeys(name for names in lists for name in names)
    if len(named) > LARGEST_SQUAD:
        yield Fault(f"the plan names {len(named)} players. Use at most {LARGEST_SQUAD}.", team.name)
    for name in named:
        if name not in players:
            yield Fault(
                f'the plan names "{name}", who is not on the team. Put a teammate in its places under '
                f'"stretches" and "substitutes". {suggest(name, players)}',
                team.name,
            )
            continue
        for message in _overuse(team, name):
            yield Fault(message, team.name, name)


def _overuse(team: Team, name: str) -> Iterator[str]:
    player, plan = team.player(name), team.plan
    for number, stretch in enumerate(plan.stretches, 1):
        places = [position for position, each in enumerate(stretch.lineup, 1) if each == name]
        if len(places) > 1:
            yield f"the plan uses this player twice in stretch {number}. Put someone else in one place."
        elif places and places[0] not in player.positions + player.covers:
            yield (
                f"stretch {number} puts this player at position {places[0]}, but the card allows "
                f'{list(player.positions)}. Change the lineup, or the card\'s "positions".'
            )
    for what, used, limit in (
        ("stretches", plan.stretches_of(name), player.stretches),
        ("touches", plan.touches_of(name), player.touches),
    ):
        if used > limit:
            yield f"the plan gives {used} {what}, but the card allows {limit}. Give some to a teammate."


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]
