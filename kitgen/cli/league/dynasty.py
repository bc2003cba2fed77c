"""kitgen dynasty"""

from contextlib import nullcontext
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kitgen import api
from kitgen.cli.console import (
    AsJson,
    Force,
    KitFolder,
    Paper,
    Seed,
    progress_bar,
    say,
    say_json,
    say_table,
    warn,
)
from kitgen.game.errors import InputError
from kitgen.game.progress import quietly

if TYPE_CHECKING:
    from kitgen.league.years import NewYear


class Favor(StrEnum):
    offense = "offense"
    defense = "defense"


def dynasty(
    kit: KitFolder,
    seasons: Annotated[
        int, typer.Option(help="How many to play. With 0, -o prints just the off-season's pages.")
    ] = 1,
    mine: Annotated[
        list[str] | None, typer.Option(metavar="TEAM", help="Ask me for this team's choices.")
    ] = None,
    favor: Annotated[Favor | None, typer.Option(help="Don't ask: buy these cards first for --mine.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--out", metavar="DIR", help="Write each new kit, the report and the off-season's pages."
        ),
    ] = None,
    seed: Seed = 0,
    no_busts: Annotated[
        bool, typer.Option("--no-busts", help="Every card works. Watch the league inflate.")
    ] = False,
    paper: Paper = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Play season after season. In between, players age, rookies are drafted and teams buy improvements."""
    from kitgen.cli.league.off_season_prompts import Asked
    from kitgen.league.off_season import Solitaire

    if favor and not mine:
        raise InputError("--favor is for your own team. Name it with --mine.")
    manager = Solitaire(favor.value) if favor else Asked()
    moves: list[dict[str, object]] = []

    def keep_moves(year: "NewYear") -> None:
        own = {year.kit.team(name).name for name in mine or ()}
        for kind, made in (("rookie", year.signings), ("improvement", year.purchases)):
            moves.extend(
                {"season": year.dynasty.season, "move": kind} | vars(each)
                for each in made
                if each.team in own
            )

    with nullcontext(quietly) if mine and not favor else progress_bar() as progress:
        run = api.run_dynasty(
            kit,
            seasons,
            managers=dict.fromkeys(mine or (), manager),
            seed=seed,
            busts=not no_busts,
            output=output,
            paper=paper,
            force=force,
            progress=progress,
            each_year=keep_moves,
        )
    warn(run.notes)
    if as_json:
        written = {"kits": run.kits, "files": run.files, "notes": run.notes}
        say_json({"seasons": list(map(asdict, run.seasons)), "moves": moves} | written)
    else:
        _say_run(run, [run.kit.team(name).name for name in mine or ()])


def _say_run(run: "api.DynastyRun", mine: list[str]) -> None:
    if run.seasons:
        own = (f"{team}: wins, rating" for team in mine)
        say_table(
            ("Season", "Champion", "Mean rating", "SD", "Points a game", *own),
            (
                (
                    each.season,
                    each.champion,
                    *(f"{figure:.1f}" for figure in (each.mean_rating, each.rating_sd, each.points_per_game)),
                    *(f"{each.wins[team]}, {each.ratings[team]:5.1f}" for team in mine),
                )
                for each in run.seasons
            ),
            left=2,
        )
        say("\nThe first season's average team is rated 100. One rated 105 would outscore it by 5%.")
    for path in run.files:
        say(f"Wrote {path}")
    if run.kits:
        say(f"Next season's kit is {run.kits[-1]}. Give it to kitgen print, league new or dynasty.")
    elif not run.files:
        say("Nothing was saved. Add -o DIR for the new kits, the balance report and the off-season's cards.")
