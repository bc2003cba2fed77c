"""The one history of a kit: the edits to its cards and the changes to its rosters, and how to take them back.

Each step takes back only what it did, so neither kind blocks the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, whereabouts
from kitgen.game.messages import option
from kitgen.game.team import Player, Team
from kitgen.game.words import listed
from kitgen.store.atomic import put, write_atomically, writing_to
from kitgen.store.folder import KIT_FILE, digest, foreign_files
from kitgen.store.kit_file import FORMAT, kit_json, upgrade_team
from kitgen.store.schema import parse, read_versioned, to_json

HISTORY_FILE = ".kitgen-history.json"
OLD_HISTORY_FILES = (".kitgen-edits.json", ".kitgen-rosters.json")  # beside a kit.json of format 2
MOST_ROSTER_STEPS = 50


@dataclass(frozen=True)
class CardStep:
    team: str  # with `name`, where its player is now
    name: str
    before: Player
    after: Player


@dataclass(frozen=True)
class RosterStep:
    summary: str
    before: tuple[Team, ...]  # the teams that it changed
    after: tuple[Team, ...]  # empty if they are not known, and have been edited by hand since


@dataclass(frozen=True)
class History:
    steps: tuple[CardStep | RosterStep, ...] = ()

    @property
    def roster_steps(self) -> list[RosterStep]:
        return [step for step in self.steps if isinstance(step, RosterStep)]

    def card_steps(self, team: Team, player: Player) -> list[CardStep]:
        """List the edits that led to this card. There are none if it was since changed in some other way."""
        own = self._steps_of(team, player)
        return own if own and _as_edited(own[-1].after) == _as_edited(player) else []

    def with_edit(self, team: Team, before: Player, after: Player) -> "History":
        broken_off = [] if self.card_steps(team, before) else self._steps_of(team, before)
        return History((*self.without(broken_off).steps, CardStep(team.name, after.name, before, after)))

    def with_change(self, summary: str, before: Kit, after: Kit) -> "History":
        changed = [(old, new) for old, new in zip(before.teams, after.teams, strict=True) if old != new]
        if not changed:
            return self
        step = RosterStep(summary, *zip(*changed, strict=True))
        kept = self.without(self.roster_steps[: 1 - MOST_ROSTER_STEPS]).following(before, after)
        return History((*kept.steps, step))

    def without(self, steps: Sequence[CardStep | RosterStep]) -> "History":
        return History(tuple(step for step in self.steps if not any(step is each for each in steps)))

    def following(self, before: Kit, after: Kit) -> "History":
        """Keep each card's edits with its player, whom a roster change may have traded or renamed."""
        places, steps = whereabouts(before.teams, after.teams), []
        for step in self.steps:
            if isinstance(step, CardStep) and (place := places.get((step.team, step.name))):
                step = CardStep(*place, step.before, step.after)
            steps.append(step)
        return History(tuple(steps))

    def _steps_of(self, team: Team, player: Player) -> list[CardStep]:
        edits = (step for step in self.steps if isinstance(step, CardStep))
        return [step for step in edits if (step.team, step.name) == (team.name, player.name)]


def _as_edited(player: Player) -> object:
    """Return what an edit can change and a roster change cannot. New teammates change the rebounds."""
    ladder = vars(player.card) | {"rebound": 0, "miss": 0, "missed_three": 0}
    return ladder, player.free_throw, player.defense, player.grades, player.house


def before_edits(player: Player, steps: Sequence[CardStep]) -> Player:
    """Return the player without these edits, the last of his, and with all that changed him in other ways."""
    for step in reversed(steps):
        player = replace(player, **_differences(step.before, step.after))
    return player


def before_change(kit: Kit, step: RosterStep, force: bool) -> Kit:
    """Return the kit without its last roster change, and with the cards that were edited since."""
    teams_now = [team for team in kit.teams if team.name in {each.name for each in step.before}]
    if not force and list(map(_without_cards, teams_now)) != list(map(_without_cards, step.after)):
        raise InputError(
            f'{listed([team.title for team in step.before])} was edited after this: "{step.summary}" '
            "Make the opposite change. To go back anyway, and lose that edit, add " + option("force") + "."
        )
    left, now = (
        {(team.name, each.name): each for team in teams for each in team.everyone}
        for teams in (step.after, teams_now)
    )
    places = whereabouts(step.before, step.after)

    def restored(team: Team, player: Player) -> Player:
        place = places.get((team.name, player.name))
        return replace(player, **_differences(now[place], left[place])) if place in now else player

    for team in step.before:
        players = tuple(restored(team, each) for each in team.players)
        sitting = tuple(restored(team, each) for each in team.sitting)
        kit = kit.with_team(replace(team, players=players, sitting=sitting))
    return kit


def _differences(player: Player, other: Player) -> dict[str, Any]:
    return {name: value for name, value in vars(player).items() if value != getattr(other, name)}


def _without_cards(team: Team) -> object:
    return vars(team) | {"players": [each.name for each in team.everyone], "sitting": len(team.sitting)}


def load_history(folder: Path | None, kit: Kit) -> History:
    """Read the history of the kit in a folder. One that is missing or damaged leaves nothing to undo."""
    if not folder:
        return History()
    try:
        path = folder / HISTORY_FILE
        history = parse(
            History, read_versioned(path, FORMAT) if path.exists() else _old_history(folder), path
        )
    except (InputError, LookupError, TypeError):
        return History()
    last = history.roster_steps[-1:]
    if last and all(team in kit.teams for team in last[0].before):
        return history.without(last)  # a run that was killed between its two writes left it
    return history


def history_json(history: History) -> bytes:
    return to_json(FORMAT, history)


def save_in_place(folder: Path, kit: Kit, history: History, *, undoing: bool = False) -> None:
    """Save a kit as a hand edit, which a later build does not overwrite unasked, and its history.

    The order of the two writes is such that a run that is killed between them never loses a step.
    """
    files = [(HISTORY_FILE, history_json(history)), (KIT_FILE, kit_json(kit))]
    for name, content in reversed(files) if undoing else files:
        write_atomically(folder / name, content)
    with writing_to(folder):
        for name in OLD_HISTORY_FILES:
            put(None, folder / name)


def _old_history(folder: Path) -> dict[str, Any]:
    """Join the two histories of format 2, whose roster steps kept only a digest of what they left."""
    edits_file, rosters_file = (folder / name for name in OLD_HISTORY_FILES)
    edits = read_versioned(edits_file, 1)["edits"] if edits_file.exists() else []
    changes = read_versioned(rosters_file, 1)["steps"] if rosters_file.exists() else []
    teams = read_versioned(folder / KIT_FILE, FORMAT)["teams"] if changes else []
    steps: list[dict[str, Any]] = []
    for change in reversed(changes):
        before = {team["name"]: team for team in change["before"]}
        after = [
            _before_later_edits(team, before[team["name"]], edits) for team in teams if team["name"] in before
        ]
        known = digest(to_json(1, {"summary": "", "before": after, "after": ""})) == change["after"]
        if not (known or steps or foreign_files(folder, [KIT_FILE])):
            break  # the kit was built again since
        upgraded = {
            "before": map(upgrade_team, before.values()),
            "after": map(upgrade_team, after if known else []),
        }
        steps.insert(0, change | {when: list(each) for when, each in upgraded.items()})
        teams = [before.get(team["name"], team) for team in teams]
    return {"steps": steps + [edit | {"name": edit["after"]["name"]} for edit in edits]}


def _before_later_edits(team: dict[str, Any], earlier: dict[str, Any], edits: list[Any]) -> dict[str, Any]:
    players = team["players"]
    for edit in reversed(edits):
        if edit["team"] == team["name"] and edit["after"] not in earlier["players"]:
            players = [edit["before"] if each == edit["after"] else each for each in players]
    return team | {"players": players}
