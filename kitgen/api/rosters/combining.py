"""One kit of teams from several seasons."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path

from kitgen.api.building import Built, publish, refuse_to_replace
from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.text.messages import option
from kitgen.game.text.words import listed
from kitgen.model.cards.value import Yardstick
from kitgen.model.rosters.combining import combined, with_franchises
from kitgen.render.team_colors import dressed_apart
from kitgen.stats.tables.dates import season_in_name, season_of_dates
from kitgen.store.kit_file import KitSource, as_kit, folder_of


def combine(
    teams: Sequence[tuple[KitSource, str]],
    out: str | Path,
    *,
    title: str | None = None,
    paper: str | None = None,
    pdf: bool = True,
    seed: int = 0,
    force: bool = False,
    progress: Progress = quietly,
) -> Built:
    """Each of `teams` is a kit and one of its teams. The first kit's rules hold, and no card changes."""
    if len(teams) < 2:
        raise InputError("A kit needs at least two teams. Name a kit and a team for each.")
    if any((folder := folder_of(each)) and folder.resolve() == Path(out).resolve() for each, _ in teams):
        raise InputError(
            f"{out} is one of the kits. Name a new folder with " + option("out", spelled="-o") + "."
        )
    refuse_to_replace(out, pdf, force)
    load = cache(lambda source: with_franchises(_dated(source)))
    kit = combined([(own, own.team(name)) for source, name in teams for own in [load(source)]])
    kit = replace(kit, teams=dressed_apart(kit.teams))
    kit = replace(kit, title=kit.title if title is None else title, paper=(paper or kit.paper).lower())
    built = publish(kit, out, pdf=pdf, seed=seed, force=force, progress=progress)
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
    rates = [
        f"{100 * Yardstick.of(replace(kit, baseline=era.baseline)).points_a_possession:.0f} ({era.name})"
        for era in kit.eras
    ]
    notes = [
        f"Every game is played under {kit.rules.title} rules, those of the first kit named. Each card "
        "shoots as it did in its own season, with no allowance for its era: the average team scored "
        f"{listed(rates)} points per 100 possessions. The team sheets' handicaps make any pairing even."
    ]
    if any(era.rules.minutes != kit.rules.minutes for era in kit.eras):
        notes.append(
            f"Teams whose games were not {kit.rules.minutes} minutes long had their pace scaled to fit."
        )
    return notes
