"""Keep a league: what is to be played, entering and playing games, and taking them back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby

import numpy as np

from kitgen.game.errors import InputError
from kitgen.game.leagues.chart import Chart
from kitgen.game.leagues.saved_league import How, League, LogEntry, Score
from kitgen.game.records import Game
from kitgen.game.text.messages import option
from kitgen.league.quick.play import quick_scores
from kitgen.league.season.bracket import Bracket, draw_bracket, numbered_games, round_name
from kitgen.league.season.standings import Standing, standings
from kitgen.model.arrays import Ints

Referee = Callable[[Sequence[Game], np.random.Generator], Ints]  # a [home, away] score for each game


@dataclass(frozen=True)
class Fixture:
    number: int
    round: str
    game: Game
    playoff: bool = False

    def as_row(self) -> dict[str, object]:
        """With the column names of a file of scores."""
        game = self.game
        teams = {"home": game.home, "away": game.away, "neutral": game.neutral}
        points = {"home_pts": game.home_points, "away_pts": game.away_points}
        return {"game": self.number, "round": self.round, **teams, **points}


def season_fixtures(league: League) -> list[Fixture]:
    scores, numbers, found = league.scores(), count(1), []
    for at, games in enumerate(league.rounds, 1):
        for game in games:
            if score := scores.get(number := next(numbers)):
                game = replace(game, home_points=score.home, away_points=score.away)
            found.append(Fixture(number, f"Round {at}", game))
    return found


def table(league: League) -> tuple[Standing, ...]:
    return standings((fixture.game for fixture in season_fixtures(league)), league.teams)


def bracket(league: League) -> Bracket:
    """Blank until every game of the season has been played."""
    scores = league.scores()
    seeds: Sequence[str] = ()
    if all(number in scores for number in range(1, league.scheduled + 1)):
        seeds = [row.team for row in table(league)] if league.rounds else league.teams
    return draw_bracket(league.playoffs, seeds, scores, league.scheduled + 1)


def fixtures(league: League) -> list[Fixture]:
    """Every game whose teams are known, played or not."""
    drawn = bracket(league)
    playoffs = [
        Fixture(number, round_name(drawn, at), game, True) for at, number, game in numbered_games(drawn)
    ]
    return season_fixtures(league) + playoffs


def champion(league: League) -> str | None:
    winner = bracket(league)[-1][0].winner
    return winner.team if winner else None


def is_mine(league: League, game: Game) -> bool:
    return game.home in league.mine or game.away in league.mine


def enter(league: League, points: dict[str, int], number: int | None = None) -> League:
    """Two teams' points, for their next meeting or for the game with this number."""
    meetings = [each for each in fixtures(league) if {each.game.home, each.game.away} == set(points)]
    fixture = next(
        (each for each in meetings if not each.game.played and number in (None, each.number)), None
    )
    if fixture is None:
        raise InputError(_why_not_open(" and ".join(points), meetings, number))
    score = Score(fixture.number, points[fixture.game.home], points[fixture.game.away])
    if score.home == score.away and (fixture.playoff or not league.chart.has_ties):
        raise InputError(
            f"This game cannot end {score.home}-{score.away}. Play overtime, and enter the final."
        )
    return replace(league, log=(*league.log, LogEntry("hand", (score,))))


def _why_not_open(both: str, meetings: Sequence[Fixture], number: int | None) -> str:
    if not meetings:
        return f"{both} are not due to meet. `kitgen league games` lists what is to be played."
    if number is not None and number not in (numbers := [each.number for each in meetings]):
        return f"{both} do not meet in game {number}. Choose from {', '.join(map(str, numbers))}."
    last = number or meetings[-1].number
    return (
        f"{both} have played {'game ' + str(number) if number else 'every game between them'}. "
        "To change a score, take it back first: `kitgen league undo LEAGUE " + option("game", last) + "`."
    )


def quick_referee(chart: Chart) -> Referee:
    teams = {team.name: team for team in chart.teams}

    def referee(games: Sequence[Game], random: np.random.Generator) -> Ints:
        pairs = [(teams[game.home], teams[game.away], game.neutral) for game in games]
        scoring = [home.scoring + away.scoring for home, away, _ in pairs]
        return quick_scores(chart, [chart.spread(*pair) for pair in pairs], scoring, random)

    return referee


def play(
    league: League, referee: Referee, how: How, rounds: int | None = 1, mine_too: bool = False
) -> League:
    """Play so many rounds, or all that can be, as one entry. A tied playoff game is played again."""
    added: list[Score] = []
    begun: set[str] = set()
    now = league
    while True:
        due = [
            each
            for each in fixtures(now)
            if not each.game.played and (mine_too or not is_mine(now, each.game))
        ]
        before = len(added)
        for name, group in groupby(due, lambda fixture: fixture.round):
            if name in begun or rounds is None or len(begun) < rounds:
                begun.add(name)
                added += _settled(list(group), referee, league.seed)
        if len(added) == before:
            return now
        now = replace(league, log=(*league.log, LogEntry(how, tuple(added))))


def _settled(due: Sequence[Fixture], referee: Referee, seed: int) -> list[Score]:
    random = np.random.default_rng([seed, due[0].number])
    while True:
        scores = referee([each.game for each in due], random).tolist()
        if not (due[0].playoff and any(home == away for home, away in scores)):
            return [Score(each.number, *score) for each, score in zip(due, scores, strict=True)]


def undo(league: League, number: int | None = None) -> League:
    """Take back the last entry, or one game, provided that no playoff score rests on it."""
    if number is None:
        if not league.log:
            raise InputError("Nothing has been played yet, so there is nothing to undo.")
        return replace(league, log=league.log[:-1])
    if number not in league.scores():
        raise InputError(
            f"Game {number} has no score to undo. `kitgen league games "
            + option("all")
            + "` lists the numbers."
        )
    entries = (
        replace(entry, scores=tuple(score for score in entry.scores if score.game != number))
        for entry in league.log
    )
    undone = replace(league, log=tuple(entry for entry in entries if entry.scores))
    if adrift := undone.scores().keys() - {fixture.number for fixture in fixtures(undone)}:
        raise InputError(
            f"Playoff games rest on game {number}. Undo them first, from game {max(adrift)} back; "
            "plain `kitgen league undo` takes back the last entry."
        )
    return undone
