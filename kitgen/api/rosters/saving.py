"""Make a change to a kit's rosters, say what it did, and keep what is needed to take it back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kitgen.api.comparing import CardChange, changed_cards, team_effects
from kitgen.api.rosters import SaveOptions
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit, whereabouts
from kitgen.game.rules import STRETCHES, Rules
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.game.text.words import counted, listed
from kitgen.model.team_strength import Effect
from kitgen.store.atomic import locked
from kitgen.store.history import (
    HISTORY_FILE,
    History,
    before_change,
    history_json,
    load_history,
    save_in_place,
)
from kitgen.store.kit_file import KitSource, as_kit, folder_of
from kitgen.store.kit_folder import write_kit
from kitgen.store.league_file import DYNASTY_FILE, LEAGUE_FILE, dynasty_json, load_dynasty


@dataclass(frozen=True)
class MinutesChange:
    """A player's minutes a game in his team's plan, before a change and after it."""

    team: str
    name: str
    before: float
    after: float


@dataclass(frozen=True)
class RosterChange:
    """A change to a kit's rosters, and what came of it."""

    summary: str
    kit: Kit  # as it now stands
    folder: Path | None  # where it was written
    teams: tuple[str, ...]  # those that changed
    effects: tuple[Effect, ...]  # for those of them that now play differently
    cards: tuple[CardChange, ...]
    minutes: tuple[MinutesChange, ...]
    notes: tuple[str, ...] = ()

    @property
    def team_sheets(self) -> tuple[str, ...]:
        """The teams whose sheets must be printed again, which are only those that changed."""
        return self.teams

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        """The new and changed cards, for `print_kit`'s `players`."""
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]

    @property
    def sentences(self) -> list[str]:
        """All of it, in words."""
        if not self.teams:
            return [self.summary, "That is how it was already, so there is nothing to reprint."]
        titles, said = {team.name: team.title for team in self.kit.teams}, [self.summary]
        for team in self.teams:
            said += [str(replace(each, team=titles[team])) for each in self.effects if each.team == team]
            if moved := [
                f"{each.name} {each.before:g} → {each.after:g}" for each in self.minutes if each.team == team
            ]:
                said.append(f"Minutes a game: {', '.join(moved)}.")
        said.append(
            f"Reprint the team sheet and the team page of {listed([titles[name] for name in self.teams])}."
        )
        names = [name for _, name in self.to_reprint]
        said.append(
            f"Reprint {counted(len(names), 'card')}: {listed(names)}." if names else "No card is new."
        )
        return [*said, *self.notes]


def changing(kit: KitSource, change: Callable[[Kit], tuple[str, Kit]], saving: SaveOptions) -> RosterChange:
    """Make and save a change, which returns a sentence on what was asked, and the changed kit."""
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        summary, after = change(before)
        history = load_history(folder_of(kit), before).with_change(summary, before, as_kit(after))
        folder = _save(kit, before, after, history, saving)
    return _described(summary, before, after, folder)


def undo_change(kit: KitSource, **options: Any) -> RosterChange:
    """Take back the last roster change that was saved in the kit's folder. Later edits to cards stay."""
    saving = SaveOptions(**options)
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        history = load_history(folder_of(kit), before)
        if not history.roster_steps:
            raise InputError("This kit has no saved roster change to undo.")
        last = history.roster_steps[-1]
        after = as_kit(before_change(before, last, saving.force))
        history = history.without([last]).following(before, after)
        folder = _save(kit, before, after, history, saving, undoing=True)
    return _described(f"Undone: {last.summary}", before, after, folder)


def changes_made(kit: KitSource) -> list[str]:
    """List the roster changes that can be undone, oldest first."""
    return [step.summary for step in load_history(folder_of(kit), as_kit(kit)).roster_steps]


def _described(summary: str, before: Kit, after: Kit, folder: Path | None) -> RosterChange:
    changed = [(old, new) for old, new in zip(before.teams, after.teams, strict=True) if old != new]
    names, found = tuple(team.name for team, _ in changed), team_effects(before, after)
    notes = [note for pair in changed for note in _shared_numbers(*pair)]
    if found and folder and (folder / LEAGUE_FILE).is_file():
        notes.append(
            "The league in this folder keeps the chart that it began with, so its quick results and odds "
            "ignore roster changes. Only "
            + option("full", spelled="`kitgen league play --full`")
            + " sees them."
        )
    minutes = tuple(each for pair in changed for each in _minutes_changes(*pair, after.rules))
    cards = changed_cards(before, after, names)
    return RosterChange(summary, after, folder, names, found, cards, minutes, tuple(notes))


def _minutes_changes(before: Team, after: Team, rules: Rules) -> list[MinutesChange]:
    """Largest first. A player who only has a new name is known by his new one."""
    renamed = {name: new for (_, name), (_, new) in whereabouts([before], [after]).items()}
    old, new = before.plan.renamed(renamed).time_on_floor(), after.plan.time_on_floor()
    names = sorted(
        (name for name in old | new if old[name] != new[name]), key=lambda name: -abs(old[name] - new[name])
    )
    stretch = rules.minutes / STRETCHES
    return [MinutesChange(after.name, name, stretch * old[name], stretch * new[name]) for name in names]


def _shared_numbers(before: Team, after: Team) -> Iterator[str]:
    def wearing(team: Team, number: str) -> list[str]:
        return [each.name for each in team.everyone if each.number == number]

    for number in dict.fromkeys(each.number for each in after.everyone if each.number):
        if len(names := wearing(after, number)) > max(len(wearing(before, number)), 1):
            yield f"{listed(names)} now share the number {number}. Give one of them another, if that matters."


def _in_place(kit: KitSource, saving: SaveOptions) -> Path | None:
    folder, out = folder_of(kit), saving.out
    return folder if folder and (not out or Path(out).resolve() == folder.resolve()) else None


def _save(
    source: KitSource, before: Kit, after: Kit, history: History, saving: SaveOptions, undoing: bool = False
) -> Path | None:
    """Save the change in place or as a copy, and return the folder. A Kit with no `out` is not saved."""
    from kitgen.api.artwork import move_photos

    if folder := _in_place(source, saving):
        if after != before:
            save_in_place(folder, after, history, undoing=undoing)
            move_photos(folder, before, after)
        return folder
    if not (out := saving.out):
        return None
    files = {HISTORY_FILE: history_json(history)}
    if (folder := folder_of(source)) and (dynasty := load_dynasty(folder)):
        files[DYNASTY_FILE] = dynasty_json(dynasty)
    recipe = " ".join(["roster:", *(step.summary for step in history.roster_steps)])
    write_kit(Path(out), after, recipe, files, force=saving.force)
    return Path(out)
