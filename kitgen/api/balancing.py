"""New kits from the players of old ones: even teams, teams of several seasons, and a sheet of grades."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from typing import Any, TypeVar

from kitgen.api.building import Built, publish
from kitgen.api.fitting import choose_rules
from kitgen.api.options import PublishOptions
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.line import Entry
from kitgen.game.messages import option
from kitgen.game.naming import meant
from kitgen.game.options import take
from kitgen.game.progress import Progress, quietly
from kitgen.game.team import Player
from kitgen.game.words import listed
from kitgen.model.combining import combined, with_franchises
from kitgen.model.fitting.deal import deal, refuse_small_pool
from kitgen.model.fitting.fit import fit_kit
from kitgen.model.profile import average, ratio
from kitgen.model.ratings import rating_of
from kitgen.render.look import recolored_apart
from kitgen.stats.inputs import ReadOptions
from kitgen.stats.season_files import read_files
from kitgen.stats.tables.cells import grades_csv
from kitgen.stats.tables.seasons import season_in_name, season_of_dates
from kitgen.store.atomic import write_atomically
from kitgen.store.kit_file import KitSource, as_kit, folder_of, names_a_kit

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
    progress: Progress = quietly,
    **options: Any,
) -> Built:
    """Deal a kit's cards, or a file's players, into even teams: this many, or one for each name.

    `from_teams` and `players` narrow the pool. The `options` are the `ReadOptions` and `PublishOptions`.
    """
    reading, seed = take(ReadOptions, options), PublishOptions(**options).seed
    if isinstance(teams, int) and teams > MOST_TEAMS:
        raise InputError(option("teams") + f" is {teams:,}. Make it 2 to {MOST_TEAMS:,}.")
    names = [f"Team {number}" for number in range(1, teams + 1)] if isinstance(teams, int) else list(teams)
    if len(set(names)) < max(len(names), 2):
        raise InputError("A game needs at least two teams, each with a name of its own.")
    _refuse_to_write_over(pool, out, "the pool itself")
    notes = list[str]()
    if isinstance(pool, Kit) or names_a_kit(pool):
        if rules:
            raise InputError("A kit's cards are fitted to its own rules. Leave out " + option("rules") + ".")
        kit = as_kit(pool)
        real = [(team.name, player) for team, player in kit.players() if not kit.is_stand_in(team)]
        cards = _chosen(real, [kit.team(name).name for name in from_teams], players)
    else:
        read = read_files(pool, reading, progress=progress)
        known = {each.name: (each.name, each.full_name) for each in read.teams}
        sides = list(dict.fromkeys(entry.team for entry in read.entries))
        spellings = [known.get(name, (name,)) for name in sides]
        picked = [sides[meant(name, spellings, "The pool", "team")] for name in from_teams]
        entries = _chosen([(entry.team, entry) for entry in read.entries], picked, players)
        refuse_small_pool(len(entries), len(names))
        notes += read.warnings
        rules_file = choose_rules(rules, read.entries, [pool], notes)
        kit = fit_kit([replace(entry, team="Pool") for entry in entries], rules_file, effort=0)
        kit = replace(kit, credit=read.credit)
        cards = list(kit.teams[0].players)
    dealt = deal(kit, cards, names, seed, progress)
    built = publish(dealt, out, recipe="balance", progress=progress, **options)
    return replace(built, notes=notes + built.notes + _shortfalls(built))


def _refuse_to_write_over(source: KitSource, out: str | Path, what: str) -> None:
    target = Path(out).resolve()
    if not isinstance(source, Kit) and Path(source).resolve() in (target, target / "kit.json"):
        raise InputError(f"{out} is {what}. Name a new folder with " + option("out", spelled="-o") + ".")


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
        f"{each.favorite} still beats {each.underdog} {each.win_chance.value:.0%} of the time. "
        "Deal again with another " + option("seed") + "."
        for each in pairings
        if each.win_chance.value - each.win_chance.uncertainty / 2 > EVEN
    ]
    return notes


def _chosen(everyone: Sequence[tuple[str, Who]], teams: Sequence[str], players: Sequence[str]) -> list[Who]:
    """Those on the teams, and those named. Namesakes get their teams' names added."""
    names = list(dict.fromkeys(who.name for _, who in everyone))
    named = {names[meant(typed, [(name,) for name in names], "The pool", "player")] for typed in players}
    picked = [
        (team, who) for team, who in everyone if not (teams or named) or team in teams or who.name in named
    ]
    counts = Counter(who.name for _, who in picked)
    return [
        replace(who, name=f"{who.name} ({team})") if counts[who.name] > 1 else who for team, who in picked
    ]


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


def combine(
    teams: Sequence[tuple[KitSource, str]], out: str | Path, *, progress: Progress = quietly, **options: Any
) -> Built:
    """Put teams from several kits into one, with the `PublishOptions`.

    Each of `teams` is a kit and one of its teams. The first kit's rules hold, and no card changes.
    """
    if len(teams) < 2:
        raise InputError("A kit needs at least two teams. Name a kit and a team for each.")
    for source, _ in teams:
        _refuse_to_write_over(source, out, "one of the kits")
    load = cache(lambda source: with_franchises(_dated(source)))
    kit = combined([(own, own.team(name)) for source, name in teams for own in [load(source)]])
    kit = replace(kit, teams=recolored_apart(kit.teams))
    built = publish(kit, out, recipe="combine", progress=progress, **options)
    return replace(built, notes=_about_eras(kit) + built.notes)


def _dated(source: KitSource) -> Kit:
    """A team that does not know its season takes it from its kit's results, title or folder."""
    kit, folder = as_kit(source), folder_of(source)
    year = season_of_dates(game.date for game in kit.results) or season_in_name(kit.title)
    year = year or season_in_name(folder.resolve().name if folder else "")
    undated = (team for team in kit.teams if year and not (team.season or team.generated or kit.eras))
    return reduce(Kit.with_team, (replace(team, season=str(year)) for team in undated), kit)


def _about_eras(kit: Kit) -> list[str]:
    if len(kit.eras) < 2:
        return []
    usual = {era.name: average(era.baseline) for era in kit.eras}
    rates = [f"{100 * ratio(line.points, line.possessions):.0f} ({name})" for name, line in usual.items()]
    notes = [
        f"Every game is played under {kit.rules.title} rules, those of the first kit named. Each card "
        "shoots as it did in its own season, with no allowance for its era: the average team scored "
        f"{listed(rates)} points per 100 possessions. The ratings on the team sheets make any pairing even."
    ]
    if any(era.rules.minutes != kit.rules.minutes for era in kit.eras):
        notes.append(
            f"Teams whose games were not {kit.rules.minutes} minutes long had their pace scaled to fit."
        )
    return notes
