"""Replay a schedule many times, into standings and leaders."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kitgen.game.errors import InputError
from kitgen.game.figures import CREDITS
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, played_among
from kitgen.league.schedule import Standing, standings
from kitgen.model.forecast import matchups_of
from kitgen.model.printed_numbers import credit_charts
from kitgen.sim.bulk import Arena, credits
from kitgen.sim.engine.state import COLUMNS, POINTS
from kitgen.sim.setup import seat_teams

FIGURES = ("points", *CREDITS)


@dataclass(frozen=True)
class MeanGame:
    """A game against a team that is not in the kit has no figures."""

    home: str
    away: str
    home_pts: float | None = None
    away_pts: float | None = None
    home_wins: float | None = None
    margin_sd: float | None = None


@dataclass(frozen=True)
class MeanRecord:
    """A team's row of the standings."""

    team: str
    games: int
    wins: float
    points_for: float  # a game
    points_against: float
    real: Standing | None  # in the kit's results, against the kit's teams


@dataclass(frozen=True)
class Scorer:
    """A player's mean totals for a season, as the box score credits them."""

    name: str
    team: str
    points: float
    rebounds: float
    assists: float
    steals: float
    blocks: float
    team_games: int  # in the schedule
    real_a_game: Mapping[str, float | None]  # each of FIGURES, a game of his team's

    @property
    def points_a_game(self) -> float:
        return self.a_game("points")

    def a_game(self, figure: str) -> float:
        """Return one of FIGURES for a game of his team's, whether he played in it or not."""
        total: float = getattr(self, figure)
        return total / max(self.team_games, 1)


@dataclass(frozen=True)
class ReplayedSeason:
    """Means over many playings of one schedule."""

    runs: int
    games: list[MeanGame]  # in the schedule's order
    standings: list[MeanRecord]
    players: list[Scorer]  # leaders first


def replay_season(
    kit: Kit, schedule: Sequence[Game], runs: int, seed: int = 0, progress: Progress = quietly
) -> ReplayedSeason:
    """Play a schedule so many times. Its scores are never read."""
    names = [team.name for team in kit.teams]
    playable = [at for at, game in enumerate(schedule) if game.home in names and game.away in names]
    if not playable:
        raise InputError(
            f"No game on the schedule is between two of the kit's teams. Spell them as the kit does, "
            f'such as "{kit.teams[0].name}".'
        )
    matchups = matchups_of((schedule[at] for at in playable), names)
    arena = Arena(seat_teams(kit.rules, kit.teams, charts=credit_charts(kit, kit.teams)))
    played = arena.play(matchups, runs, seed, progress)

    games = [MeanGame(game.home, game.away) for game in schedule]
    records = defaultdict(list)
    figures = zip(
        playable, played.points.tolist(), played.home_wins.tolist(), played.margin_sd.tolist(), strict=True
    )
    for at, (home, away), wins, margin_sd in figures:
        game = games[at] = MeanGame(schedule[at].home, schedule[at].away, home, away, wins, margin_sd)
        records[game.home].append((wins, home, away))
        records[game.away].append((1 - wins, away, home))

    real = {row.team: row for row in standings(played_among(kit.results, names))}
    table = []
    for name, own in records.items():
        wins, scored, allowed = map(sum, zip(*own, strict=True))
        table.append(MeanRecord(name, len(own), wins, scored / len(own), allowed / len(own), real.get(name)))
    table.sort(key=lambda row: -row.wins / row.games)

    real_games = {row.team: row.games for row in standings(kit.results)}
    scorers = []
    for at, team in enumerate(kit.teams):
        tallies = played.player_tallies(at, team)
        team_games = max(real_games.get(team.name, 0), *(player.source.games or 0 for player in team.players))
        for player in team.players:
            tally = (tallies[player.name] / runs).tolist() if player.name in tallies else [0.0] * COLUMNS
            totals = {figure: getattr(player.source, figure) for figure in FIGURES}
            rates = {
                name: None if n is None or not team_games else n / team_games for name, n in totals.items()
            }
            means = {"points": tally[POINTS]} | credits(tally)
            scheduled = len(records[team.name])
            scorers.append(Scorer(player.name, team.name, **means, team_games=scheduled, real_a_game=rates))
    scorers.sort(key=lambda each: -each.points_a_game)
    return ReplayedSeason(runs, games, table, scorers)
