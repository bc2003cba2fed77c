"""Whether each roster is one whole team of the league: not a guest, not two teams, and not part of one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median, quantiles

from kitgen.game.line import Entry, by_team
from kitgen.game.records import Game
from kitgen.game.text.messages import option
from kitgen.stats.limits import BOUNDS
from kitgen.stats.log import quoted, some
from kitgen.stats.players.seasons import two_seasons

_A_LEAGUE = 6  # teams, at least


def _games_of(roster: Sequence[Entry]) -> float:
    return max(entry.source.games or 0 for entry in roster)


def guest_teams(entries: Sequence[Entry]) -> list[str]:
    """A feed of a league's games also lists the All-Star teams, and visitors from other divisions."""
    played = {team: _games_of(roster) for team, roster in by_team(entries).items() if team}
    usual = quantiles(played.values())[-1] if len(played) >= _A_LEAGUE else 0
    return [team for team, games in played.items() if games < BOUNDS["guest_games"] * usual]


def refuse_pasted_seasons(entries: Sequence[Entry], file: str) -> None:
    """One season pasted under another gives a team two rosters."""
    rosters, least = by_team(entries), BOUNDS["two_teams"]
    usual = median(map(_games_of, rosters.values()))
    for team, roster in rosters.items():
        figure = "minutes" if any(entry.source.minutes for entry in roster) else "points"
        total, games = sum(getattr(e.source, figure) or 0 for e in roster), max(_games_of(roster), usual)
        if len(roster) >= least["players"] and total > least[figure] * games > 0:
            raise two_seasons(
                f"{file} gives {quoted(team)} {len(roster)} players, with the {figure} of two seasons or more"
            )


def short_rosters(entries: Sequence[Entry], games: Sequence[Game]) -> list[str]:
    """A team is fitted to its results, so deleting a player's row does not take his worth away."""
    short = sorted(_shortfalls(entries, games), key=lambda each: each[1] / each[2])
    if not short:
        return []
    (team, own, real), *others = short
    more = f" The same goes for {some([name for name, _, _ in others])}." if others else ""
    return [
        f"The players of {team} score {own:.0f} a game, well short of the {real:.0f} in its results, so some "
        f"may be missing.{more} A team is still fitted to its results. To see how it does without a player, "
        "build from the whole file and use " + option("roster", spelled="`kitgen roster sit`") + "."
    ]


def _shortfalls(entries: Sequence[Entry], games: Sequence[Game]) -> Iterator[tuple[str, float, float]]:
    """Each short team, with its players' points a game and its results'."""
    scores = defaultdict(list)
    for game in games:
        if game.played:
            scores[game.home].append(game.home_points or 0)
            scores[game.away].append(game.away_points or 0)
    for team, roster in by_team(entries).items():
        played, results = _games_of(roster), scores[team]
        if played and len(results) >= played / 2 and not any(entry.grades for entry in roster):
            own = sum(entry.source.points or 0 for entry in roster) / played
            if own < (1 - BOUNDS["missing_points"]) * fmean(results):
                yield team, own, fmean(results)
