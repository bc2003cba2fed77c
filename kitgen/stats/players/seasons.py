"""Which rows belong to the season that is wanted."""

from collections import Counter

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import is_blank, pattern
from kitgen.stats.tables.dates import season_year
from kitgen.stats.tables.headers import Table


def pick_season(tables: list[Table], wanted: str | None, log: Log) -> tuple[list[Table], str]:
    """One file's rows of one season, and that season's name. Sheets may be named for seasons."""
    titles = {table.title for table in tables}
    by_sheet = len(titles) > 1 and all(map(season_year, titles))
    labels = [[table.title] * len(table.rows) if by_sheet else table.cells("season") for table in tables]
    found = {label for each in labels for label in each if not is_blank(label)}
    seasons = sorted({label for label in found if season_year(label)} or found)
    if not seasons:
        return tables, wanted or ""
    matches = (
        seasons if wanted is None else [label for label in seasons if _is_season(label, wanted, seasons)]
    )
    if len(matches) != 1:
        trouble = (
            f"has no season {quoted(wanted)}. It holds" if wanted and not matches else "holds the seasons"
        )
        raise InputError(
            f"{tables[0].label} {trouble} {', '.join(seasons[:100])}. Choose one, as in "
            + option("season", quoted(seasons[-1]))
            + ". If these are not seasons, leave their column out with "
            + option("map", f'"{tables[0].heading("season")[1:-1]}=ignore"')
            + "."
        )
    others = set(seasons) - set(matches)
    if others:
        dropped = sum(label in others for each in labels for label in each)
        log.note(f"{tables[0].label}: dropped {dropped:,} rows of seasons other than {matches[0]}.")
    kept = [
        table.keeping(label not in others for label in each)
        for table, each in zip(tables, labels, strict=True)
    ]
    return [table for table in kept if table.rows], matches[0].removesuffix(".0")


def _is_season(label: str, wanted: str, seasons: list[str]) -> bool:
    if wanted in seasons or season_year(wanted) is None:
        return label.casefold() == wanted.casefold()
    return season_year(label) == season_year(wanted)


def regular_season(table: Table, log: Log) -> Table:
    """Where a player has one line for the season and another for the playoffs, the season's."""
    stages = Counter(filter(None, table.cells("stage")))
    if len(stages) < 2:
        return table
    main = max(stages, key=lambda stage: (bool(pattern("regular_season").fullmatch(stage)), stages[stage]))
    log.warn(
        f"{table.label}: only the rows whose {table.heading('stage')} is {quoted(main)} were read. "
        f"The other {stages.total() - stages[main]:,} were dropped."
    )
    return table.keeping(stage in (main, "") for stage in table.cells("stage"))
