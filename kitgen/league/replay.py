"""Replay a schedule many times, into standings and leaders."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kitgen.game.errors import InputError
from kitgen.game.figures import CREDITS
from kitgen.game.kit import Kit
from kitgen.game.progress import Progress, quietly
from kitgen.game.records import Game, played_among
from kitgen.league.schedule import Standing, standings
from kitgen.model.credits import credit_charts
from kitgen.model.strength.forecast import matchups_of
from kitgen.sim.bulk import Arena
from kitgen.sim.engine.state import COLUMNS, POINTS
from kitgen.sim.tally import credits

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
    team: str
    games: int
    wins: float
    points_for: float  # a game
    points_against: float
    real: Standing | None  # in the kit's results, against the kit's teams


@dataclass(frozen=True)
class Scorer:
    name: str
    team: str
    points: float  # a season
    points_a_game: float  # of his team's, whether he played or not
    real_points_a_game: float | None
    rebounds: float = 0.0  # a season, as the box score credits them
    assists: float = 0.0
    steals: float = 0.0
    blocks: float = 0.0
    team_games: int = 0  # in the schedule
    real_a_game: Mapping[str, float | None] = field(default_factory=dict)  # each of FIGURES, a team game

    def a_game(self, figure: str) -> float:
        total: float = getattr(self, figure)
        return total / max(self.team_games, 1)


@dataclass(frozen=True)
class ReplayedSeason:
    runs: int
    games: list[MeanGame]  # in the schedule's order
    standings: list[MeanRecord]
    players: list[Scorer]  # leaders first
    healthy: bool = False  # some team's plan misses no games, so its real figures are a game played


def replay_season(
    kit: Kit, schedule: Sequence[Game], runs: int, seed: int = 0, progress: Progress = quietly
) -> ReplayedSeason:
    """Scores in the schedule are never read."""
    names = [team.name for team in kit.teams]
    playable = [at for at, game in enumerate(schedule) if game.home in names and game.away in names]
    if not playable:
        raise InputError(
            f"No game on the schedule is between two of the kit's teams. Spell them as the kit does, "
            f'such as "{kit.teams[0].name}".'
        )
    matchups = matchups_of((schedule[at] for at in playable), names)
    arena = Arena.of_teams(kit.rules, kit.teams, charts=credit_charts(kit, kit.teams))
    played = arena.play(matchups, runs, seed, progress=progress)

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

    real_games = {row.team: row.games for row in standings(kit.results)}
    scorers = []
    for at, team in enumerate(kit.teams):
        tallies = played.player_tallies(at, team)
        team_games = max(real_games.get(team.name, 0), *(player.source.games or 0 for player in team.players))
        for player in team.players:
            tally = (tallies[player.name] / runs).tolist() if player.name in tallies else [0.0] * COLUMNS
            real_count = team_games if team.rotation == "season" else player.source.games
            totals = {figure: getattr(player.source, figure) for figure in FIGURES}
            real_rates = {
                name: None if each is None or not real_count else each / real_count
                for name, each in totals.items()
            }
            points, scheduled = tally[POINTS], len(records[team.name])
            scorers.append(
                Scorer(
                    player.name,
                    team.name,
                    points,
                    points / max(scheduled, 1),
                    real_rates["points"],
                    **credits(tally),
                    team_games=scheduled,
                    real_a_game=real_rates,
                )
            )
    table.sort(key=lambda row: -row.wins / row.games)
    scorers.sort(key=lambda each: -each.points_a_game)
    return ReplayedSeason(runs, games, table, scorers, any(team.rotation != "season" for team in kit.teams))
