"""From a player's line or grades to the target that his card is fitted to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from kitgen.game.kit import Kit
from kitgen.game.line import Entry, Grades, Line
from kitgen.game.odds import Output
from kitgen.game.rules import BASELINE_MINUTES, Baseline, Rules
from kitgen.game.team import Player
from kitgen.model.players.estimate import complete, estimated_figures
from kitgen.model.players.grades import GRADED_GAMES, from_grades, to_grades
from kitgen.model.players.profile import Profile, average, family, ratio
from kitgen.store.bundled import data_table

TUNING = data_table("model")["ratings"]
FEW_PLAYS = "few plays"
NO_STATISTICS = "no statistics"
PROJECTED = "projected"
TYPED_GRADES = "from grades"


@dataclass(frozen=True)
class Rating:
    season: Profile  # his line, with its gaps filled
    topped_up: Profile  # and with enough plays to trust
    games: float | None
    free_throw_rate: float
    estimated: tuple[str, ...]

    def target(self, correction: float = 0.0) -> Output:
        """The topped-up line, with `correction` points per 100 plays more from made shots."""
        line = self.topped_up.output
        scale = max(1 + ratio(correction * line.plays / 100, 2 * line.twos + 3 * line.threes), 0)
        twos, threes = (
            min(line.twos * scale, line.two_attempts),
            min(line.threes * scale, line.three_attempts),
        )
        return replace(line, twos=twos, threes=threes)

    def grades(self, baseline: Baseline, rules: Rules, digits: int = 0) -> Grades:
        playing_time = ratio(self.season.minutes, (self.games or GRADED_GAMES) * rules.minutes)
        frees = self.topped_up.free_throw_attempts or 1e-9
        shown = replace(self.topped_up, free_throws=frees * self.free_throw_rate, free_throw_attempts=frees)
        return to_grades(shown, playing_time, baseline, digits)


def rate(who: Entry | Player, baseline: Baseline, rules: Rules) -> Rating:
    rating = _rate(who.source, who.grades, who.position, baseline, rules.minutes)
    return replace(rating, estimated=(PROJECTED,)) if isinstance(who, Player) and who.projected else rating


def rating_of(kit: Kit, player: Player) -> Rating:
    """Against his own season."""
    era = kit.era_of(player)
    return rate(player, era.baseline, era.rules)


@lru_cache(maxsize=1 << 13)
def _rate(source: Line, grades: Grades | None, position: str, baseline: Baseline, minutes: int) -> Rating:
    usual = average(baseline, position)
    estimated: tuple[str, ...]
    if grades is not None:
        season = topped_up = from_grades(grades, position, baseline, minutes)
        games, estimated = float(GRADED_GAMES), (TYPED_GRADES,)
    else:
        season = topped_up = complete(source, position, baseline)
        games, estimated = source.games or 0.0, estimated_figures(source)
        if (lacking := TUNING["fewest_plays"] - season.plays) > 0:
            filler = usual if season.threes else usual.without_threes()
            topped_up, estimated = season + filler * (lacking / filler.plays), (*estimated, FEW_PLAYS)
    if grades is None and source == Line():
        estimated = (NO_STATISTICS,)
    usual_rate = ratio(usual.free_throws, usual.free_throw_attempts)
    free_throw_rate = ratio(topped_up.free_throws, topped_up.free_throw_attempts, usual_rate)
    return Rating(season, topped_up, games or None, free_throw_rate, estimated)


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
