"""Fit the basic game's two pages to what the full game gives for the same pairing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import pi, sqrt
from statistics import fmean

from kitgen.game.basic import CRUNCH_TURNS, MOST_ROWS, QUARTERS, BasicGame, BasicTeam, BasicTerms
from kitgen.game.kit import Kit, kit_title
from kitgen.game.rules import Rules
from kitgen.game.team import Player, Team
from kitgen.model.basic import pages
from kitgen.model.basic.balance import PageDraft, balance, box_points
from kitgen.model.basic.kids import kids_page, with_equal_boxes
from kitgen.model.players.profile import ratio
from kitgen.sim import compiled
from kitgen.sim.basic.bulk import play_basic_games
from kitgen.sim.bulk import Matchup, play_games
from kitgen.sim.engine.state import AWAY, HOME, POINTS
from kitgen.store.bundled import data_table

TUNING = data_table("basic")
SEED = 0  # always the same, so that `play` and `simulate` meet the very pages that were printed


@dataclass(frozen=True)
class FullGameMeans:
    """A pairing in the full game. Pairs are (home, away)."""

    runs: int
    points: tuple[float, float]
    margin_sd: float
    player_points: tuple[dict[str, float], dict[str, float]]


@lru_cache(maxsize=8)
def full_game_means(
    rules: Rules, teams: tuple[Team, Team], neutral: bool, runs: int = 0, seed: int = SEED
) -> FullGameMeans:
    runs = runs or max(compiled.affordable(TUNING["games"]["full"]), TUNING["games"]["fewest"])
    played = play_games(rules, teams, [Matchup(HOME, AWAY, neutral)], runs, seed)
    home, away = (
        {player.name: 0.0 for player in team.players}
        | {name: float(tally[POINTS]) / runs for name, tally in played.player_tallies(at, team).items()}
        for at, team in enumerate(teams)
    )
    return FullGameMeans(runs, tuple(played.points[0].tolist()), float(played.margin_sd[0]), (home, away))


def opening_game(kit: Kit, printed: Sequence[Team] = ()) -> BasicGame:
    """For the first two teams that are printed. A lone team meets the kit's first other one."""
    home, away, *_ = {team.name: team for team in (*(printed or kit.printed_teams), *kit.teams)}.values()
    return _opening_game(replace(kit, teams=(home, away), printed=(), results=(), outsiders=()))


@lru_cache(maxsize=2)  # a build both prints it and checks it
def _opening_game(kit: Kit) -> BasicGame:
    return fit_basic((kit, kit), (kit.teams[HOME], kit.teams[AWAY]))


def fit_basic(
    kits: tuple[Kit, Kit],
    teams: tuple[Team, Team],
    terms: BasicTerms | None = None,
    featured: Sequence[str] = (),
) -> BasicGame:
    """Each team comes with its own kit, and the home kit's rules apply.

    A team that meets itself is split in two, evenly matched. So are children whose opponent
    is a stand-in. `featured` players are sure of a row.
    """
    terms = terms or BasicTerms()
    if terms.kids and teams[HOME].generated != teams[AWAY].generated:
        real = AWAY if teams[HOME].generated else HOME
        kits, teams = (kits[real], kits[real]), (teams[real], teams[real])
    split = teams[HOME] == teams[AWAY] and len(teams[HOME].players) >= 2 * CRUNCH_TURNS
    even = terms.handicap or terms.kids or split
    terms = BasicTerms(terms.neutral or even, even, terms.short or terms.kids, terms.kids)
    if terms.kids:
        game = _for_children(kits, teams, terms, split)
    else:
        game = _like_the_full_game(kits, teams, terms, featured, split)
    halves = TUNING["even"]["halves"] if split else ("", "")
    home, away = (
        replace(
            page,
            half=half,
            players=tuple(replace(row, featured=row.name in featured) for row in page.players),
        )
        for page, half in zip(game.teams, halves, strict=True)
    )
    return replace(game, teams=(home, away))


def _halves(ranked: Sequence[Player]) -> list[Sequence[Player]]:
    """Two sides pick in turn, and the second picks twice to begin."""
    return [[each for at, each in enumerate(ranked) if (at + 1) // 2 % 2 == side] for side in (HOME, AWAY)]


def _for_children(
    kits: tuple[Kit, Kit], teams: tuple[Team, Team], terms: BasicTerms, split: bool
) -> BasicGame:
    rosters = _halves(teams[HOME].players) if split else [team.players for team in teams]
    boxed = with_equal_boxes(*map(kids_page, teams, rosters))
    scores = [fmean(PageDraft(page).points for page in boxed)] * 2
    return _evened(kits, [{0: page} for page in boxed], scores, terms, (0, 0))


def _like_the_full_game(
    kits: tuple[Kit, Kit], teams: tuple[Team, Team], terms: BasicTerms, featured: Sequence[str], split: bool
) -> BasicGame:
    full = full_game_means(kits[HOME].rules, teams, terms.neutral)
    scores, head_starts = list(full.points), [0, 0]
    if terms.handicap:
        head_starts = [0, 0] if split else [round(max(scores) - own) for own in scores]
        scores = [fmean(scores) + sum(head_starts) / 2] * 2
    rows = MOST_ROWS if kits[HOME].rules.everyone_plays else TUNING["page"]["rows"]
    rosters: Sequence[Sequence[Player]] = [pages.regulars(team, rows, featured) for team in teams]
    if split:
        everyone = pages.most_used(teams[HOME])[: 2 * rows]
        rosters = _halves(sorted(everyone, key=lambda player: -full.player_points[HOME][player.name]))
    blanks = list(map(pages.blank_page, kits, teams, rosters, full.player_points))
    shares = [
        [own[row.name] for row in page.players] for page, own in zip(blanks, full.player_points, strict=True)
    ]
    if split:
        shares = [[ratio(each, sum(own)) * scores[HOME] for each in own] for own in shares]

    def boxed(
        turns: int, wanted: Sequence[Sequence[float]], tilts: Sequence[float]
    ) -> list[dict[float, BasicTeam]]:
        return [
            {tilt: pages.with_boxes(page, own, turns, terms.short, tilt) for tilt in tilts}
            for page, own in zip(blanks, wanted, strict=True)
        ]

    usual = fmean(
        sum(pages.turns_wanted(page, own)) * ratio(score, sum(own))
        for page, own, score in zip(blanks, shares, full.points, strict=True)
    )
    fewest = max(map(len, rosters)) * (QUARTERS if terms.short else 1)  # everyone has a box
    usual = min(usual, TUNING["page"]["most_turns"])
    near = [max(round(usual) + step, fewest) for step in (0, -1, 1, -2, 2)]
    tried = {turns: balance(boxed(turns, shares, [0]), scores, terms, head_starts) for turns in near}
    turns = near[0] if terms.short else min(tried, key=lambda each: tried[each][0])
    drafts, aims = tried[turns][1], scores
    if compiled.is_compiled():  # or else too few games could be played to learn from
        # Exact odds leave out ties, rallies, and which players the circles help and hurt.
        played = play_basic_games(_game(kits, drafts, scores, terms), TUNING["games"]["basic"], SEED)
        aims = [scores[at] - played.points[at] + drafts[at].points for at in (HOME, AWAY)]
        shares = [
            [
                share - scored + exact
                for share, scored, exact in zip(own, row, box_points(draft.page), strict=False)
            ]
            for own, row, draft in zip(shares, played.player_points.tolist(), drafts, strict=True)
        ]
    # A short game has so few boxes that a moved one shows, so only evenness is worth moving it for.
    tilted = boxed(turns, shares, [0] if terms.short and not terms.handicap else TUNING["page"]["tilts"])
    if terms.handicap:
        return _evened(kits, tilted, scores, terms, head_starts)
    return _game(kits, balance(tilted, aims, terms, head_starts)[1], scores, terms)


def _evened(
    kits: tuple[Kit, Kit],
    tilted: Sequence[Mapping[float, BasicTeam]],
    scores: Sequence[float],
    terms: BasicTerms,
    head_starts: Sequence[int],
) -> BasicGame:
    """Equal scores are not quite equal chances, so play the pages and aim again until wins are even."""
    margin = 0.0
    misses: dict[BasicGame, float] = {}
    for _ in range(TUNING["even"]["tries"]):
        aims = [scores[HOME] + margin / 2, scores[AWAY] - margin / 2]
        _, drafts = balance(tilted, aims, terms, head_starts)
        game = _game(kits, drafts, scores, terms)
        if not compiled.is_compiled():
            return game
        if game not in misses:  # or else the last aim changed nothing, and the next goes further
            played = play_basic_games(game, TUNING["even"]["games"], SEED)
            misses[game], margin = played.home_wins - 0.5, drafts[HOME].points - drafts[AWAY].points
        if abs(misses[game]) <= TUNING["even"]["near"]:
            break
        margin -= misses[game] * played.margin_sd * sqrt(2 * pi)  # by the normal curve's slope at its middle
    return min(misses, key=lambda each: abs(misses[each]))


def _game(
    kits: tuple[Kit, Kit], drafts: Sequence[PageDraft], scores: Sequence[float], terms: BasicTerms
) -> BasicGame:
    shared = min(draft.start for draft in drafts) * (terms.handicap and not terms.short)  # helps neither team
    home, away = (
        replace(
            pages.with_circles(drafts[at].page, kits[at], drafts[1 - at].blocks_against, drafts[at].rebounds),
            start=drafts[at].start - shared,
            expected=scores[at] - shared,
            league=kit_title(kits[at]),
        )
        for at in (HOME, AWAY)
    )
    return BasicGame((home, away), terms)
