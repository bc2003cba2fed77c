"""From a player's line or grades to his rating: the target that his card is fitted to.

Grades show the same rates from 1 to 10 against the league, and typed grades go the other way.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from kitgen.game.card import Output
from kitgen.game.kit import Kit
from kitgen.game.line import GRADES, HIGHEST_GRADE, LOWEST_GRADE, Entry, Grades, Line
from kitgen.game.rules import BASELINE_MINUTES, Baseline, Rules
from kitgen.game.team import Player
from kitgen.model.profile import Profile, average, complete, estimated_figures, family, ratio, size
from kitgen.store.bundled import data_table

TUNING = data_table("model")["ratings"]
LEAST_SCORING = 0.2  # of what a guessed line scores, however far it is corrected
MOST_SCORING = 0.85  # the share of its plays that may score
FEW_PLAYS = "few plays"
NO_STATISTICS = "no statistics"
PROJECTED = "projected"
THREES_AS_TWOS = "threes as twos"
TYPED_GRADES = "from grades"
AVERAGE_GRADE = (LOWEST_GRADE + HIGHEST_GRADE) / 2
HALF_SCALE = AVERAGE_GRADE - LOWEST_GRADE
AVERAGE_PLAYING_TIME = 0.5  # of the game
HIGHEST_SHARE = 0.95
UNBOUNDED = (
    "drawing_fouls",
    "rebounding",
    "defense",
    "usage",
    "passing",
)  # the other rates are shares of a whole
BLOCK_IN_STEALS = 0.6
GRADED_GAMES: int = data_table("model")["ratings"]["graded_games"]


@dataclass(frozen=True)
class Rating:
    season: Profile  # his line, with its gaps filled
    topped_up: Profile  # and with enough plays to trust
    games: float | None
    free_throw_rate: float
    estimated: tuple[str, ...]
    size: float  # from 1, a point guard's, to 5, a center's
    guessed: bool  # his line has no attempts

    def target(self, correction: float = 0.0) -> Output:
        """The topped-up line, with `correction` points per 100 plays more from made shots.

        Where his attempts were guessed, he misses more or less, and scores in the same ways as before.
        """
        line = self.topped_up.output
        if self.guessed and correction:
            return _with_other_misses(line, max(1 + ratio(correction, line.points_per_100), LEAST_SCORING))
        scale = max(1 + ratio(correction * line.plays / 100, 2 * line.twos + 3 * line.threes), 0)
        twos, threes = (
            min(line.twos * scale, line.two_attempts),
            min(line.threes * scale, line.three_attempts),
        )
        return replace(line, twos=twos, threes=threes)

    def grades(self, baseline: Baseline, rules: Rules, digits: int = 0) -> Grades:
        return to_grades(self._graded, self._playing_time(rules), baseline, digits)

    def regraded(
        self, grades: Mapping[str, float], position: str, baseline: Baseline, rules: Rules
    ) -> "Rating":
        """The same rates, but for those that these grades name."""
        topped_up, playing_time = with_grades(
            self._graded, self._playing_time(rules), grades, position, baseline
        )
        minutes = playing_time * (self.games or GRADED_GAMES) * rules.minutes
        return replace(
            self,
            season=topped_up * (minutes / topped_up.minutes),
            topped_up=topped_up,
            free_throw_rate=ratio(topped_up.free_throws, topped_up.free_throw_attempts),
            estimated=(*self.estimated, TYPED_GRADES),
        )

    @property
    def _graded(self) -> Profile:
        """Even a player who never went to the line has a grade for free throws."""
        frees = self.topped_up.free_throw_attempts or 1e-9
        return replace(self.topped_up, free_throws=frees * self.free_throw_rate, free_throw_attempts=frees)

    def _playing_time(self, rules: Rules) -> float:
        return ratio(self.season.minutes, (self.games or GRADED_GAMES) * rules.minutes)


def _with_other_misses(line: Output, scale: float) -> Output:
    """As many plays, with `scale` times the points. Misses and turnovers take up the difference."""
    scoring = line.twos + line.threes + line.free_throw_attempts / 2
    scale = min(scale, ratio(MOST_SCORING * line.plays, scoring, 1))
    wasted = ratio(line.plays - scale * scoring, line.plays - scoring)
    return Output(
        twos=scale * line.twos,
        two_attempts=scale * line.twos + wasted * (line.two_attempts - line.twos),
        threes=scale * line.threes,
        three_attempts=scale * line.threes + wasted * (line.three_attempts - line.threes),
        free_throws=scale * line.free_throws,
        free_throw_attempts=scale * line.free_throw_attempts,
        turnovers=wasted * line.turnovers,
    )


def rate(who: Entry | Player, baseline: Baseline, rules: Rules) -> Rating:
    """Typed grades stand in for a line. Grades that were moved later stand in only for their own rates."""
    if isinstance(who, Entry):
        return _rate(who.source, who.grades, who.position, baseline, rules)
    moved = moved_grades(who) if who.by_hand and who.source != Line() else {}
    rating = _rate(who.source, None if moved else who.grades, who.position, baseline, rules)
    rating = rating.regraded(moved, who.position, baseline, rules) if moved else rating
    return replace(rating, estimated=(PROJECTED,)) if who.projected else rating


def moved_grades(player: Player) -> dict[str, float]:
    """Those that were set since the build."""
    return {
        name: grade
        for name in player.by_hand
        if name in GRADES and (grade := getattr(player.grades, name, None)) is not None
    }


def rating_of(kit: Kit, player: Player) -> Rating:
    """Against his own season."""
    era = kit.era_of(player)
    return rate(player, era.baseline, era.rules)


@lru_cache(maxsize=1 << 13)
def _rate(source: Line, grades: Grades | None, position: str, baseline: Baseline, rules: Rules) -> Rating:
    usual = average(baseline, position)
    estimated: tuple[str, ...]
    if grades is not None:
        season = topped_up = from_grades(grades, position, baseline, rules.minutes)
        games, estimated = float(GRADED_GAMES), (TYPED_GRADES,)
    else:
        season = topped_up = complete(source, position, baseline)
        games, estimated = source.games or 0.0, estimated_figures(source)
        if season.three_attempts and not rules.threes:
            season = topped_up = season.in_twos()
            estimated += (THREES_AS_TWOS,)
        if (lacking := TUNING["fewest_plays"] - season.plays) > 0:
            filler = usual if season.threes else usual.without_threes()
            topped_up, estimated = season + filler * (lacking / filler.plays), (*estimated, FEW_PLAYS)
    if grades is None and source == Line():
        estimated = (NO_STATISTICS,)
    guessed = grades is None and source != Line() and source.field_goal_attempts is None
    usual_rate = ratio(usual.free_throws, usual.free_throw_attempts)
    free_throw_rate = ratio(topped_up.free_throws, topped_up.free_throw_attempts, usual_rate)
    own_size = size(position, season, baseline)
    return Rating(season, topped_up, games or None, free_throw_rate, estimated, own_size, guessed)


def league_baseline(entries: Iterable[Entry], usual: Baseline) -> Baseline:
    """This league's own average players. The rules file's stand in for what the file lacks."""
    names = {"guard": "G", "forward": "F", "center": "C"}
    totals = dict.fromkeys([*names, ""], Profile())
    games = 0.0
    for entry in entries:
        if entry.grades is None:
            totals[family(entry.position)] += complete(entry.source, entry.position, usual)
            games += entry.source.games or 0
    league = sum(totals.values(), Profile())
    if not (league.minutes and league.output.shots):
        return usual

    lines = {}
    for name, position in names.items():
        prior = _in_the_manner_of(league, average(usual, position), average(usual))
        blend = totals[name] + prior * (TUNING["baseline_prior_minutes"] / BASELINE_MINUTES)
        per_40 = blend * (BASELINE_MINUTES / blend.minutes)
        lines[name] = per_40.line(games * BASELINE_MINUTES / league.minutes)
    return Baseline(**lines, home_edge=usual.home_edge)


def _in_the_manner_of(league: Profile, position: Profile, everyone: Profile) -> Profile:
    """A position's usual line, moved as this league differs from the usual league."""
    per_40 = league * (BASELINE_MINUTES / league.minutes)
    moved = Profile(
        *(own * ratio(vars(per_40)[name], vars(everyone)[name], 1) for name, own in vars(position).items())
    )
    return replace(
        moved,
        twos=min(moved.twos, moved.two_attempts),
        threes=min(moved.threes, moved.three_attempts),
        free_throws=min(moved.free_throws, moved.free_throw_attempts),
    )


def _rates(profile: Profile, playing_time: float) -> dict[str, float]:
    return {
        "twos": ratio(profile.twos, profile.two_attempts),
        "threes": ratio(profile.threes, profile.three_attempts),
        "range": ratio(profile.three_attempts, profile.output.shots),
        "drawing_fouls": ratio(profile.free_throw_attempts, profile.plays),
        "handling": ratio(profile.turnovers, profile.plays),
        "free_throws": ratio(profile.free_throws, profile.free_throw_attempts),
        "rebounding": ratio(profile.rebounds, profile.minutes),
        "defense": ratio(profile.steals + BLOCK_IN_STEALS * profile.blocks, profile.minutes),
        "usage": ratio(profile.plays, profile.minutes),
        "playing_time": playing_time,
        "passing": ratio(profile.assists, profile.minutes),
    }


@lru_cache(maxsize=8)
def _scales(baseline: Baseline) -> dict[str, tuple[float, float, float]]:
    """For each grade, the rates that 1, 5.5 and 10 stand for."""
    scales = {}
    for name, middle in _rates(average(baseline), AVERAGE_PLAYING_TIME).items():
        low, high = (middle * multiple for multiple in data_table("model")["grades"][name])
        scales[name] = (low, middle, high if name in UNBOUNDED else min(high, max(HIGHEST_SHARE, middle)))
    return scales


def to_grades(profile: Profile, playing_time: float, baseline: Baseline, digits: int = 0) -> Grades:
    """`playing_time` is his share of the game's minutes."""
    grades = {}
    for name, rate in _rates(profile, playing_time).items():
        low, middle, high = _scales(baseline)[name]
        if high == middle:  # nobody in the league does this at all
            grades[name] = float(LOWEST_GRADE)
            continue
        above = (rate - middle) / (high - middle)
        reach = above if above >= 0 else -(rate - middle) / (low - middle)
        grades[name] = round(AVERAGE_GRADE + HALF_SCALE * min(max(reach, -1), 1), digits)
    return Grades(**grades)


def from_grades(grades: Grades, position: str, baseline: Baseline, game_minutes: float) -> Profile:
    """A season that earns these grades. A grade that is left out is the position's average."""
    usual = average(baseline, position)
    typed = {name: grade for name, grade in vars(grades).items() if grade is not None}
    per_40, playing_time = with_grades(usual, AVERAGE_PLAYING_TIME, typed, position, baseline)
    return per_40 * (GRADED_GAMES * playing_time * game_minutes / BASELINE_MINUTES)


def with_grades(
    own: Profile, playing_time: float, grades: Mapping[str, float], position: str, baseline: Baseline
) -> tuple[Profile, float]:
    """The same minutes' play and his playing time, with the rates that these grades name, and his others."""
    rates = _rates(own, playing_time)
    # A shot that he never took has the lowest grade.
    untried = {"twos": own.two_attempts, "threes": own.three_attempts}
    lowest = {name: LOWEST_GRADE for name, attempts in untried.items() if not attempts}
    for name, grade in {**lowest, **grades}.items():
        low, middle, high = _scales(baseline)[name]
        end = high if grade >= AVERAGE_GRADE else low
        rates[name] = middle + (end - middle) * abs(grade - AVERAGE_GRADE) / HALF_SCALE

    def scaled(name: str) -> Profile:
        """His line, or his position's if he has none of this, scaled to the rate."""
        like = own if _rates(own, 0)[name] else average(baseline, position)
        return like * ratio(rates[name] * own.minutes, _rates(like, 0)[name] * like.minutes)

    plays, boards, hands = rates["usage"] * own.minutes, scaled("rebounding"), scaled("defense")
    shots = plays * max(1 - rates["handling"] - rates["drawing_fouls"] / 2, 0.1)
    graded = replace(
        own,
        twos=shots * (1 - rates["range"]) * rates["twos"],
        two_attempts=shots * (1 - rates["range"]),
        threes=shots * rates["range"] * rates["threes"],
        three_attempts=shots * rates["range"],
        free_throws=plays * rates["drawing_fouls"] * rates["free_throws"],
        free_throw_attempts=plays * rates["drawing_fouls"],
        turnovers=plays * rates["handling"],
        offensive_rebounds=boards.offensive_rebounds,
        defensive_rebounds=boards.defensive_rebounds,
        assists=rates["passing"] * own.minutes,
        steals=hands.steals,
        blocks=hands.blocks,
    )
    return graded, rates["playing_time"]
