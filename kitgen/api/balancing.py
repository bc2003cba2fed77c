"""Make a game fair: even teams, handicaps, and reprints of what has changed."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from kitgen.api.building import Built, publish, refuse_to_replace
from kitgen.api.fitting import choose_rules
from kitgen.check.compare import (
    CardChange,
    Comparison,
    card_changes,
    changed_rules,
    team_details,
    team_effects,
)
from kitgen.game.errors import InputError, suggest
from kitgen.game.figures import Figures
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Player
from kitgen.game.text.messages import option
from kitgen.model.basic.fit import opening_game
from kitgen.model.fitting.deal import deal, refuse_small_pool
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.players.ratings import rating_of
from kitgen.model.printed_numbers import figures, player_figures, team_figures
from kitgen.stats.players.grade_sheet import grades_csv
from kitgen.stats.players.reader import read_players
from kitgen.store.atomic import write_atomically
from kitgen.store.kit_file import KitSource, as_kit, names_a_kit

EVEN = 0.52
TEAM_SIZE = 10
MOST_TEAMS = 1000
Who = TypeVar("Who", Entry, Player)


def balance(
    pool: KitSource,
    out: str | Path,
    *,
    teams: int | Sequence[str] = 2,
    from_teams: Sequence[str] = (),
    players: Sequence[str] = (),
    rules: str | Path | None = None,
    season: str | None = None,
    columns: Mapping[str, str] | None = None,
    basis: str | None = None,
    paper: str | None = None,
    pdf: bool = True,
    seed: int = 0,
    force: bool = False,
    progress: Progress = quietly,
    encoding: str | None = None,
    strict: bool = False,
) -> Built:
    """Deal a kit's cards, or a file's players, into even teams: this many, or one for each name.

    `from_teams` and `players` narrow the pool.
    """
    if isinstance(teams, int) and teams > MOST_TEAMS:
        raise InputError(option("teams") + f" is {teams:,}. Make it 2 to {MOST_TEAMS:,}.")
    names = [f"Team {number}" for number in range(1, teams + 1)] if isinstance(teams, int) else list(teams)
    if len(set(names)) < max(len(names), 2):
        raise InputError("A game needs at least two teams, each with a name of its own.")
    notes, target = list[str](), Path(out).resolve()
    if not isinstance(pool, Kit) and Path(pool).resolve() in (target, target / "kit.json"):
        raise InputError(
            f"{out} is the pool itself. Name a new folder with " + option("out", spelled="-o") + "."
        )
    refuse_to_replace(out, pdf, force)
    if isinstance(pool, Kit) or names_a_kit(pool):
        if rules:
            raise InputError("A kit's cards are fitted to its own rules. Leave out " + option("rules") + ".")
        kit = as_kit(pool)
        real = [(team.name, player) for team, player in kit.players() if not kit.is_stand_in(team)]
        cards = _chosen(real, [kit.team(name).name for name in from_teams], players)
    else:
        reading = read_players(
            [pool], season=season, columns=columns, basis=basis, encoding=encoding, strict=strict
        )
        entries = _chosen([(entry.team, entry) for entry in reading.entries], from_teams, players)
        refuse_small_pool(len(entries), len(names))
        notes += reading.warnings
        rules_file = choose_rules(rules, reading.entries, [pool], notes)
        kit = fit_kit([replace(entry, team="Pool") for entry in entries], rules_file, effort=0)
        cards = list(kit.teams[0].players)
    dealt = replace(deal(kit, cards, names, seed, progress), paper=(paper or kit.paper).lower())
    built = publish(dealt, out, pdf=pdf, seed=seed, force=force, progress=progress)
    return replace(built, notes=notes + built.notes + _shortfalls(built))


def _shortfalls(built: Built) -> list[str]:
    notes = []
    kit, pairings = built.kit, built.report.fairness.pairings if built.report.fairness else ()
    if idle := sum(not team.plan.stretches_of(player.name) for team, player in kit.players()):
        everyone = len(list(kit.players()))
        notes.append(
            f"Players with no place in a game plan: {idle} of {everyone}. "
            "To use more, try " + option("teams", math.ceil(everyone / TEAM_SIZE)) + "."
        )
    notes += [
        f"{each.favorite} still beats {each.underdog} {each.win_chance.value:.0%} of the time. Use the "
        "handicap on their sheets, or deal again with another " + option("seed") + "."
        for each in pairings
        if each.win_chance.value - each.win_chance.uncertainty / 2 > EVEN
    ]
    return notes


def _chosen(everyone: Sequence[tuple[str, Who]], teams: Sequence[str], players: Sequence[str]) -> list[Who]:
    """Those on the teams, and those named. Namesakes get their teams' names added."""
    problems = [
        f'The pool has no {kind} "{name}". {suggest(name, known)}'
        for kind, wanted, known in (
            ("team", teams, [team for team, _ in everyone]),
            ("player", players, [who.name for _, who in everyone]),
        )
        for name in wanted
        if name.casefold() not in map(str.casefold, known)
    ]
    if problems:
        raise InputError(*problems)
    teams, players = [name.casefold() for name in teams], [name.casefold() for name in players]
    picked = [
        (team, who)
        for team, who in everyone
        if not (teams or players) or team.casefold() in teams or who.name.casefold() in players
    ]
    counts = Counter(who.name for _, who in picked)
    return [
        replace(who, name=f"{who.name} ({team})") if counts[who.name] > 1 else who for team, who in picked
    ]


def compare(old: KitSource, new: KitSource, *, seed: int = 0) -> Comparison:
    """What prints differently, and what that does to each team. Both kits play the same random games.

    Give `to_reprint` to `print_kit` as its `players` to print just the changed cards.
    """
    from kitgen.render.basic.page import basic_game_pdf
    from kitgen.render.look import make_look
    from kitgen.render.redrawn import redrawn_sheets

    old, new = as_kit(old), as_kit(new)
    old = replace(old, paper=new.paper)
    if old == new:
        return Comparison((), (), False)
    same = {team.name for team in old.teams} - redrawn_sheets(
        old, _sheet_figures(old), new, _sheet_figures(new)
    )
    rules = changed_rules(old.rules, new.rules)
    return Comparison(
        cards=changed_cards(old, new),
        team_sheets=tuple(team.name for team in new.teams if team.name not in same),
        rules_changed=bool(rules),
        teams=team_effects(old, new, seed),
        rules=rules,
        team_details=team_details(old, new),
        basic_game_changed=len({basic_game_pdf(opening_game(kit), make_look(kit)) for kit in (old, new)}) > 1,
    )


def changed_cards(old: KitSource, new: KitSource) -> tuple[CardChange, ...]:
    """The cards that came, went, or are drawn differently."""
    from kitgen.render.redrawn import Edition, redrawn_cards

    old, new = as_kit(old), as_kit(new)
    before, after = (
        Edition(
            kit, {(team.name, each.name): player_figures(kit, team, each) for team, each in kit.players()}
        )
        for kit in (old, new)
    )
    return card_changes(old, new, redrawn_cards(before, after))


def _sheet_figures(kit: Kit) -> dict[str, Figures]:
    """The printed teams' sheets give head starts against each other. Any other would be printed alone."""
    printed = figures(kit)
    others = team_figures(kit, [team for team in kit.teams if team.name not in printed.teams])
    return dict.fromkeys(printed.teams, printed) | {
        name: Figures({name: own}, {}) for name, own in others.items()
    }


def export_grades(kit: KitSource, file: str | Path, *, force: bool = False) -> Path:
    """Write a kit's ratings as a sheet of grades, which `build` reads."""
    loaded = as_kit(kit)
    rows = [
        (
            Entry(player.name, team.name, position=player.position, number=player.number),
            rating_of(loaded, player).grades(era.baseline, era.rules, digits=1),
        )
        for team, player in loaded.players()
        if not loaded.is_stand_in(team)
        for era in [loaded.era_of(player)]
    ]
    if Path(file).exists() and not force:
        raise InputError(
            f"{file} already exists. Choose another name, or add " + option("force") + " to replace it."
        )
    write_atomically(Path(file), grades_csv(rows))
    return Path(file)
