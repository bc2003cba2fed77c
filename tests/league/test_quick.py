import itertools
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pdfplumber
import pytest

from kitgen.api.leagues import rate
from kitgen.game.deck import DECK_SIZE, label
from kitgen.game.errors import InputError
from kitgen.game.records import Game
from kitgen.league.quick_chart import chart_win_chance, deal, quick_scores, read_chart, win_chance
from kitgen.league.quick_ratings import chart_from_scores, split_seasons
from kitgen.sim.bulk import Matchup, play_games
from kitgen.stats.results.reader import read_games
from tests.helpers import SEASONS, kitgen, needs_seasons
from tests.league.invented import HOME_EDGE, RANKS, TRUTH, invented_games, write_games


def scores(chart, spread, scoring=0, runs=20_000):
    return quick_scores(chart, np.full(runs, spread), scoring, np.random.default_rng(0))


def test_ratings_find_the_true_offense_defense_and_home_edge(chart):
    assert chart.home_edge == pytest.approx(HOME_EDGE, abs=1)
    assert chart.sigma == pytest.approx(8 * 2**0.5, rel=0.15)
    for team in chart.teams:
        assert (team.offense, team.defense) == pytest.approx(TRUTH[team.name], abs=1.7)


def test_the_cards_follow_the_curve_for_favorites_and_underdogs(chart):
    spreads = np.arange(-15, 15.5, 0.5)
    chances = [chart_win_chance(chart, spread) for spread in spreads]
    assert chances == pytest.approx([win_chance(spread, chart.sigma) for spread in spreads], abs=0.005)
    assert all(np.diff(chances) > 0)
    assert 0.99 < chart_win_chance(chart, 500) < 1


@pytest.mark.parametrize("spread", [-9, 0, 3.5, 40])
def test_the_stated_chance_is_what_every_pair_of_first_cards_gives(chart, spread):
    cards = np.array([(*pair, 0, 0) for pair in itertools.permutations(range(DECK_SIZE), 2)])
    finals = read_chart(chart, np.full(len(cards), spread), 0, cards)
    assert np.mean(finals[:, 0] > finals[:, 1]) == pytest.approx(chart_win_chance(chart, spread))


def test_a_deal_never_repeats_a_card_and_favors_none():
    cards = deal(52_000, np.random.default_rng(0))
    assert (np.diff(np.sort(cards), axis=1) > 0).all()
    for turn in cards.T:
        assert np.bincount(turn) == pytest.approx(np.full(DECK_SIZE, 1000), abs=140)


def test_the_mean_margin_is_the_spread_and_every_final_is_real(chart, games):
    real = {tuple(sorted((game.home_points, game.away_points))) for game in games}
    for spread in np.arange(-14, 14.5, 0.5):
        finals = scores(chart, spread, scoring=round(spread / 3))
        assert np.mean(finals[:, 0] - finals[:, 1]) == pytest.approx(spread, abs=1)
        assert set(map(tuple, np.sort(finals).tolist())) <= real


def test_a_strong_offense_scores_more_than_a_weak_one_at_the_same_spread(games_file):
    strong, weak = (
        kitgen("quick", games_file, team, "Herons", "--spread", 6, "--runs", 5000, "--json").json["points"][0]
        for team in ("Comets", "Walls")
    )
    assert strong - weak == pytest.approx(14, abs=4)


def test_a_reader_of_the_printed_page_gets_the_simulated_finals(games_file, tmp_path):
    assert kitgen("quick", games_file, "-o", tmp_path).status == 0
    with pdfplumber.open(tmp_path / "quick-chart.pdf") as pdf:
        [page] = pdf.pages
        lines = page.extract_text(x_tolerance=1.5).splitlines()
        assert min(char["size"] for char in page.chars) >= 7

    def number(text):
        return float(text.replace("½", ".5"))

    def rounded_down(rows, spread):
        return rows[max(start for start in rows if start <= spread)]

    at = next(at for at, line in enumerate(lines) if line.startswith("Spread 0"))
    win_rows = {
        number(spread): (RANKS.index(beat), RANKS.index(then))
        for line in lines[:at]
        for spread, beat, then, _ in [
            words for words in _fours_from_the_right(line) if words[1] in RANKS and words[2] in RANKS
        ]
    }
    upsets, favorites = ([number(word) for word in part.split()] for part in lines[at].split("Spread")[1:])
    margin_rows = [line.split() for line in lines[at + 2 : at + 15]]
    columns = [
        {start: first + 2 * place for place, start in enumerate(starts)}
        for starts, first in ((upsets, 1), (favorites, 2 + 2 * len(upsets)))
    ]
    heading = next(line for line in lines if line.startswith("By "))
    last_in_column = [int(last) for last in re.findall(r"(?:to |–)(\d+)", heading.split("By")[1])]
    finals = {
        int(margin): [tuple(map(int, final.split("–"))) for final in row.split()]
        for line in lines[at + 15 :]
        for margin, row in re.findall(r"(\d+)((?: \d+–\d+){8})", line)
    }

    chart = rate(games_file).chart
    luck = np.random.default_rng(3)
    for cards in deal(600, luck):
        spread, scoring = luck.integers(-70, 70) / 2, luck.integers(-4, 5)
        deck = [(RANKS.index(label(card)[:-1]), label(card)[-1] in "♠♣") for card in cards]
        beat, then = rounded_down(win_rows, abs(spread))
        first = deck.pop(0)[0]
        favorite_wins = deck.pop(0)[0] >= then if first == beat else first > beat
        (rank, black), (last, _) = deck[:2]
        margin = int(margin_rows[rank][rounded_down(columns[favorite_wins], abs(spread)) + black])
        final = finals[margin][sum(last + 1 + scoring > most for most in last_in_column)]
        expected = final if favorite_wins == (spread >= 0) else final[::-1]
        assert tuple(read_chart(chart, [spread], scoring, cards[None])[0]) == expected


def _fours_from_the_right(line):
    words = line.split()
    while len(words) >= 4 and re.fullmatch(r"[\d½]+", words[-4]) and words[-1].isdigit():
        yield words[-4:]
        words = words[:-4]


def test_a_kits_chart_gives_the_full_games_win_chances(demo_kit, demo_folder):
    chart = rate(demo_folder).chart
    pairs = list(itertools.permutations(range(len(demo_kit.teams)), 2))
    full = play_games(demo_kit.rules, demo_kit.teams, [Matchup(*pair) for pair in pairs], 1500, seed=9)
    teams = [chart.team(team.name) for team in demo_kit.teams]
    quick = [chart_win_chance(chart, chart.spread(teams[home], teams[away])) for home, away in pairs]
    assert np.abs(quick - full.home_wins).mean() < 0.03


@needs_seasons
def test_a_football_chart_forecasts_a_later_season_and_deals_threes_and_sevens():
    *earlier, later = split_seasons(read_games(SEASONS / "nfl-2008-2012" / "games.csv").games).values()
    chart = chart_from_scores("", list(itertools.chain(*earlier))).chart
    lines = [game.home_favored_by for game in later]
    won = np.array([game.home_points > game.away_points for game in later])
    by_chart, by_curve = (
        np.mean((chances - won) ** 2)
        for chances in (
            [chart_win_chance(chart, line) for line in lines],
            [win_chance(line, 11.7) for line in lines],
        )
    )
    assert by_chart < by_curve + 0.003
    finals = quick_scores(chart, lines * 100, 0, np.random.default_rng(0))
    assert [margin for margin, _ in Counter(np.ptp(finals, axis=1)).most_common(2)] == [3, 7]


def test_the_same_seed_gives_the_same_scores_and_neutral_ground_takes_the_edge_away(games_file):
    def run(*options):
        return kitgen("quick", games_file, "owls", "larks", "--runs", 50, "--json", *options).json

    first = run("--seed", 4)
    assert first == run("--seed", 4) != run("--seed", 5)
    assert first["home_wins"] == np.mean([home > away for home, away in first["scores"]])
    assert first["spread"] - run("--neutral")["spread"] == first["home_edge"] > 0


def test_a_season_is_rated_by_itself_and_never_from_later_ones():
    turned = {team: (-offense, -defense) for team, (offense, defense) in TRUTH.items()}
    first, second = invented_games(season="2009"), invented_games(truth=turned, season="2010")
    assert chart_from_scores("", second + first).chart.teams[0].name == "Newts"
    assert (
        chart_from_scores("", first + second, "2009").chart.teams == chart_from_scores("", first).chart.teams
    )
    with pytest.raises(InputError, match='no season "2011"'):
        chart_from_scores("", first, "2011")


def test_a_new_season_starts_from_the_last_one(games):
    rated = chart_from_scores("", [*invented_games(season="1"), Game("Owls", "Moles", 60, 61, season="2")])
    assert len(rated.chart.teams) == len(TRUTH)
    assert rated.chart.team("Comets").rating > 1 > -1 > rated.chart.team("Newts").rating


def test_a_long_gap_parts_seasons_that_have_no_names():
    games = [Game("A", "B", date=day) for day in ("2020-11-01", "2021-01-15", "2021-11-02", "2022-01-20")]
    assert {name: len(each) for name, each in split_seasons(games).items()} == {"2021": 2, "2022": 2}


def test_closing_lines_move_the_ratings_and_set_an_unplayed_games_spread(games, tmp_path):
    lined = [
        replace(game, home_favored_by=20.0 * ((game.home == "Newts") - (game.away == "Newts")))
        for game in games
    ]
    path = write_games(tmp_path / "lines.csv", [*lined, Game("Owls", "Moles", home_favored_by=-2.5)])
    run = kitgen("quick", path, "Owls", "Moles", "--json")
    assert run.json["teams"][0]["name"] == "Newts"
    assert run.json["spread"] == -2.5
    assert "Unplayed games (1) are left out" in run.err


def test_rare_ties_are_never_dealt_and_common_ones_are(games):
    rare = chart_from_scores("", [*games, Game("Owls", "Moles", 70, 70)])
    assert "The chart gives no ties" in rare.notes[0]
    assert not rare.chart.has_ties

    luck = np.random.default_rng(0)
    goals = [
        Game(*pair, *luck.poisson((1.6, 1.1)).tolist())
        for pair in list(itertools.permutations("ABCDEFGH", 2)) * 8
    ]
    chart = chart_from_scores("", goals).chart
    margins = np.subtract(*scores(chart, chart.home_edge).T)
    assert np.mean(margins == 0) == pytest.approx(0.25, abs=0.06)
    assert margins.mean() == pytest.approx(chart.home_edge, abs=0.12)


def test_teams_that_never_met_and_occasional_guests_are_noted(games):
    apart = [replace(game, home=game.home + " West", away=game.away + " West") for game in games]
    rated = chart_from_scores("", [*games, *apart, Game("Newts", "Old Boys", 120, 40)])
    assert "rated together" in rated.notes[0]
    assert "2 groups that never met" in rated.notes[1]
    assert rated.chart.teams[-1].name.startswith("Newts")


@pytest.mark.parametrize("final", [(1, 0), (0, 90), (7000, 3)])
def test_a_file_in_which_every_game_is_alike_still_makes_a_chart(final):
    chart = chart_from_scores("", [Game("A", "B", *final)] * 25).chart
    assert Counter(map(tuple, np.sort(scores(chart, 1, runs=50)).tolist())) == {tuple(sorted(final)): 50}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Owls"], "no opponent"),
        (["Owls", "owls"], "cannot play itself"),
        (["Owls", "Hearons"], 'Did you mean "Herons"'),
        (["--spread", "nan"], "--spread is nan"),
        (["--spread", 1, "--runs", 0], "--runs is 0"),
    ],
)
def test_bad_input_names_its_cause(games_file, arguments, message):
    run = kitgen("quick", games_file, *arguments)
    assert run.status == 2
    assert message in run.err


def test_too_few_games_are_refused(games, tmp_path):
    run = kitgen("quick", write_games(tmp_path / "few.csv", games[:7]))
    assert run.status == 2
    assert "too few games" in run.err
