"""Make a change to a kit's rosters, say what it did, and keep what is needed to take it back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypedDict, Unpack

from kitgen.check.compare import CardChange, card_changes
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.game.text.messages import option
from kitgen.game.text.words import counted, listed
from kitgen.model.printed_numbers import player_figures
from kitgen.model.strength.effect import Effect, effects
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


class SaveOptions(TypedDict, total=False):
    out: str | Path | None  # a folder for the changed copy; left out, a kit's folder is changed in place
    force: bool


@dataclass(frozen=True)
class RosterChange:
    summary: str
    kit: Kit  # as it now stands
    folder: Path | None  # where it was written
    teams: tuple[str, ...]  # those that changed
    effects: tuple[Effect, ...]  # for those of them that now play differently
    cards: tuple[CardChange, ...]
    notes: tuple[str, ...] = ()

    @property
    def team_sheets(self) -> tuple[str, ...]:
        """To reprint. Every sheet has head starts, which move when any team plays differently."""
        others = [team.name for team in self.kit.printed_teams] if self.effects else []
        return tuple(dict.fromkeys([*self.teams, *others]))

    @property
    def to_reprint(self) -> list[tuple[str, str]]:
        """For `print_kit`'s `players`."""
        return [(card.team, card.name) for card in self.cards if card.change != "removed"]

    @property
    def sentences(self) -> list[str]:
        if not self.teams:
            return [self.summary, "That is how it was already, so there is nothing to reprint."]
        cards = [card for card in self.cards if card.change != "removed"]
        titles = {team.name: team.title for team in self.kit.teams}
        changed = listed([titles[name] for name in self.teams])
        told = [self.summary, *(str(replace(each, team=titles[each.team])) for each in self.effects)]
        if self.effects:
            told.append(
                f"Reprint every team sheet: the plan is new for {changed}, and the others' head starts may "
                "have moved. Handicap charts and basic games that were printed before are out of date too."
            )
        else:
            told.append(f"Reprint the team {'sheet' if len(self.teams) == 1 else 'sheets'} of {changed}.")
        names = listed([card.name for card in cards] or [""])
        told.append(f"Reprint {counted(len(cards), 'card')}: {names}." if cards else "No card is new.")
        if revalued := [card.name for card in cards if _is_only_revalued(card)]:
            told.append(f"Only the draft number, which no game uses, is new for {listed(revalued)}.")
        return [*told, *self.notes]


def _is_only_revalued(card: CardChange) -> bool:
    """A card's draft number follows its part in the plan, and is never used in a game."""
    return bool(card.details) and all(each.startswith("draft value") for each in card.details)


def changing(
    kit: KitSource, change: Callable[[Kit], tuple[str, Kit]], **saving: Unpack[SaveOptions]
) -> RosterChange:
    """Make and save a change, which returns a sentence on what was asked, and the changed kit."""
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        summary, after = change(before)
        history = load_history(folder_of(kit), before).with_change(summary, before, as_kit(after))
        folder = _save(kit, before, after, history, saving)
    return _told(summary, before, after, folder)


def undo_change(kit: KitSource, **saving: Unpack[SaveOptions]) -> RosterChange:
    """Take back the last roster change that was saved in the kit's folder. Later edits to cards stay."""
    with locked(_in_place(kit, saving)):
        before = as_kit(kit)
        history = load_history(folder_of(kit), before)
        if not history.roster_steps:
            raise InputError("This kit has no saved roster change to undo.")
        last = history.roster_steps[-1]
        after = as_kit(before_change(before, last, saving.get("force", False)))
        history = history.without([last]).following(before, after)
        folder = _save(kit, before, after, history, saving, undoing=True)
    return _told(f"Undone: {last.summary}", before, after, folder)


def changes_made(kit: KitSource) -> list[str]:
    """List the roster changes that can be undone, oldest first."""
    return [step.summary for step in load_history(folder_of(kit), as_kit(kit)).roster_steps]


def _told(summary: str, before: Kit, after: Kit, folder: Path | None) -> RosterChange:
    changed = _changed(before, after)

    def play(team: Team) -> object:
        return [[(each.card, each.defense) for each in row] for row in team.lineups()], [
            row.die for row in team.plan.stretches
        ]

    replanned = [team.name for team in changed if play(team) != play(after.team(team.name))]
    names = tuple(team.name for team in changed)
    found = tuple(effects(before, after, replanned))
    notes = [note for team in changed for note in _shared_numbers(team, after.team(team.name))]
    if found and folder and (folder / LEAGUE_FILE).is_file():
        notes.append(
            "The league in this folder keeps the chart that it began with, so its quick results and odds "
            "ignore roster changes. Only "
            + option("full", spelled="`kitgen league play --full`")
            + " sees them."
        )
    return RosterChange(summary, after, folder, names, found, _cards(before, after, names), tuple(notes))


def _cards(before: Kit, after: Kit, teams: Sequence[str]) -> tuple[CardChange, ...]:
    """Cards are compared by drawing them, so the other teams' are left out."""
    from kitgen.render.redrawn import Edition, redrawn_cards

    if not teams:
        return ()
    old, new = (
        Edition(
            replace(kit, teams=own, printed=()),
            {
                (team.name, each.name): player_figures(kit, team, each)
                for team in own
                for each in team.players
            },
        )
        for kit in (before, after)
        for own in [tuple(map(kit.team, teams))]
    )
    return card_changes(before, after, redrawn_cards(old, new))


def _shared_numbers(before: Team, after: Team) -> Iterator[str]:
    def wearing(team: Team, number: str) -> list[str]:
        return [each.name for each in team.everyone if each.number == number]

    for number in dict.fromkeys(each.number for each in after.everyone if each.number):
        if len(names := wearing(after, number)) > max(len(wearing(before, number)), 1):
            yield f"{listed(names)} now share the number {number}. Give one of them another, if that matters."


def _changed(before: Kit, after: Kit) -> tuple[Team, ...]:
    return tuple(old for old, new in zip(before.teams, after.teams, strict=True) if old != new)


def _in_place(kit: KitSource, saving: SaveOptions) -> Path | None:
    folder, out = folder_of(kit), saving.get("out")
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
    if not (out := saving.get("out")):
        return None
    files = {HISTORY_FILE: history_json(history)}
    if (folder := folder_of(source)) and (dynasty := load_dynasty(folder)):
        files[DYNASTY_FILE] = dynasty_json(dynasty)
    recipe = " ".join(["roster:", *(step.summary for step in history.roster_steps)])
    write_kit(Path(out), after, recipe, files, force=saving.get("force", False))
    return Path(out)
