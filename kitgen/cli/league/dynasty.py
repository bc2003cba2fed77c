"""`kitgen dynasty`"""

from contextlib import nullcontext
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated

import typer

from kitgen import api
from kitgen.cli.console import AsJson, KitFolder, Seed, progress_bar, say, say_json, say_table, warn
from kitgen.game.errors import InputError
from kitgen.game.progress import quietly
from kitgen.league.options import DynastyOptions


class Favor(StrEnum):
    offense = "offense"
    defense = "defense"


def dynasty(
    kit: KitFolder,
    options: DynastyOptions,
    seasons: Annotated[
        int, typer.Option(help="How many to play. With 0, -o prints just the off-season's pages.")
    ] = 1,
    mine: Annotated[
        list[str] | None, typer.Option(metavar="TEAM", help="Ask me for this team's choices.")
    ] = None,
    favor: Annotated[Favor | None, typer.Option(help="Don't ask: buy these cards first for --mine.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play season after season. In between, players age, rookies are drafted and teams buy improvements."""
    from kitgen.cli.league.off_season_prompts import Asked
    from kitgen.league.off_season import Solitaire

    if favor and not mine:
        raise InputError("--favor is for your own team. Name it with --mine.")
    managers = dict.fromkeys(mine or (), Solitaire(favor.value) if favor else Asked())
    with nullcontext(quietly) if mine and not favor else progress_bar() as progress:
        run = api.run_dynasty(kit, seasons, managers=managers, seed=seed, progress=progress, **vars(options))
    warn(run.notes)
    if as_json:
        written = {"kits": run.kits, "files": run.files, "notes": run.notes}
        say_json({"seasons": list(map(asdict, run.seasons)), "moves": run.moves} | written)
    else:
        _say_run(run, [run.kit.team(name).name for name in managers])


def _say_run(run: "api.DynastyRun", mine: list[str]) -> None:
    if run.seasons:
        rows = []
        for each in run.seasons:
            level = (f"{figure:.1f}" for figure in (each.mean_rating, each.rating_sd, each.points_per_game))
            own = (f"{each.wins[team]}, {each.ratings[team]:5.1f}" for team in mine)
            rows.append((each.season, each.champion, *level, *own))
        headings = (f"{team}: wins, rating" for team in mine)
        say_table(("Season", "Champion", "Mean rating", "SD", "Points a game", *headings), rows, left=2)
        say("\nThe first season's average team is rated 100. One rated 105 would outscore it by 5%.")
    for path in run.files:
        say(f"Wrote {path}")
    if run.kits:
        say(f"Next season's kit is {run.kits[-1]}. Give it to kitgen print, league new or dynasty.")
    elif not run.files:
        say("Nothing was saved. Add -o DIR for the new kits, the balance report and the off-season's cards.")
