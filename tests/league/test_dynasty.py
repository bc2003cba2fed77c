import hashlib
import io
import json
import random
import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
import pdfplumber
import pytest

from kitgen import api
from kitgen.api.dynasty import run_dynasty
from kitgen.check.verdict import check_kit
from kitgen.game.card import STANDARD_CARD, Defense
from kitgen.game.league import Career
from kitgen.league.off_season import draft_line, off_season_rules, rookie
from kitgen.league.years import found_dynasty, members, new_year, next_kit, play_season
from kitgen.model import roster_moves as moves
from kitgen.model.team_strength import strengths
from kitgen.store.kit_file import kit_json, load_kit
from kitgen.store.league_file import dynasty_json
from tests.helpers import kitgen
from tests.league.invented import RANKS
from tests.render.paper_reader import cards_of, cards_pdf, texts


@pytest.fixture(scope="module")
def rules(demo_kit):
    return off_season_rules(demo_kit.rules)


@pytest.fixture(scope="module")
def years(demo_kit, rules):
    kit, dynasty, found = demo_kit, found_dynasty(demo_kit, rules), []
    for season in range(8):
        found.append(new_year(kit, dynasty, play_season(kit, season, 1), rules, {}, seed=1))
        kit, dynasty = found[-1].kit, found[-1].dynasty
    return found


def digests(folder):
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in folder.rglob("*") if path.is_file()}


def text_of(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(
            " ".join(page.extract_text(x_tolerance=1.5, use_text_flow=True).split()) for page in pdf.pages
        )


def test_over_thirty_seasons_the_league_stays_level_varied_and_open(demo_folder):
    shares = []
    for seed in range(2):
        first, *later = seasons = run_dynasty(demo_folder, 30, seed=seed).seasons
        assert first.mean_rating == 100
        for season in later:
            assert season.mean_rating == pytest.approx(100, rel=0.03)
            assert season.points_per_game == pytest.approx(first.points_per_game, rel=0.03)
        assert 0.5 < np.mean([season.rating_sd for season in later[-10:]]) / first.rating_sd < 2
        shares.append(max(Counter(season.champion for season in seasons).values()) / 30)
    assert np.mean(shares) <= 1 / 3


def test_without_busts_the_league_inflates(demo_folder):
    seasons = kitgen("dynasty", demo_folder, "--seasons", 10, "--no-busts", "--json").json["seasons"]
    assert seasons[-1]["mean_rating"] > 103


def test_every_new_season_passes_its_check(years):
    for year in years[1::6]:
        assert check_kit(year.kit, effort=0.1, games=False).passed


def test_the_draft_hands_on_every_retired_card_and_invents_none(demo_kit, years):
    founding = Counter((player.card, player.defense) for _, player in demo_kit.players())
    for year in years:
        assert Counter((career.card, career.claims) for career in year.dynasty.careers) == founding


def test_everyone_retires_and_rookies_have_new_names(demo_kit, years, rules):
    names = [player.name for _, player in years[rules.years - 1].kit.players()]
    assert len(set(names)) == len(names)
    assert not set(names) & {player.name for _, player in demo_kit.players()}


def test_teams_keep_to_their_budget_and_bust_by_their_record(years, rules):
    risks = {card.name: card.risk for card in rules.improvements}
    for year in years:
        for team, wins in year.dynasty.past[-1].wins.items():
            bought = [each for each in year.moves if (each.move, each.team) == ("improvement", team)]
            assert 0 < sum(each.cost for each in bought) <= rules.budget
            number = rules.bust_numbers[min(10 * wins // 14, 9)]
            assert all(
                each.bust == (RANKS.index(each.turned[:-1]) < number + risks[each.card]) for each in bought
            )
    assert list(rules.bust_numbers) == sorted(rules.bust_numbers)


def test_the_champion_goes_to_the_back_of_the_draft_line(rules):
    assert draft_line("DBCA", "BACD", rules, random.Random(0)) == tuple("DCAB")
    assert draft_line("ABCD", "BACD", replace(rules, line_share=0.5), random.Random(0)) == tuple("CDAB")


def test_marks_move_one_card_each_and_stop_where_there_is_no_room():
    career = Career(team="T", name="N", year=1, card=STANDARD_CARD, claims=Defense(block=1, basket=1))
    better, worse = career.marked(2, 2, most=3), career.marked(-9, -2, most=3)
    assert (better.marked_card.two, better.marked_card.miss, better.marked_claims) == (
        12,
        11,
        Defense(block=1, miss=1),
    )
    assert (worse.marked_card.two, worse.marked_claims) == (7, Defense(basket=2))
    assert replace(career, claims=Defense(steal=3)).marked(0, 3, most=3).marked_claims == Defense(
        steal=3, miss=1
    )


def test_a_dynasty_taken_up_again_goes_on_as_if_it_had_never_stopped(demo_folder, tmp_path):
    before = digests(demo_folder)
    whole = kitgen("dynasty", demo_folder, "--seasons", 4, "-o", tmp_path / "whole", "--json").json
    rest = kitgen("dynasty", whole["kits"][1], "--seasons", 2, "-o", tmp_path / "rest", "--json").json
    assert rest["seasons"] == whole["seasons"][2:]
    assert load_kit(tmp_path / "rest" / "season-05") == load_kit(tmp_path / "whole" / "season-05")
    assert digests(demo_folder) == before

    report = text_of(tmp_path / "rest" / "balance.pdf")
    for season in whole["seasons"]:
        assert season["champion"] in report


def test_a_card_edited_by_hand_keeps_its_edit_and_its_year(years, rules):
    year = years[2]
    team = year.kit.teams[0]
    edited = replace(team.players[0], card=STANDARD_CARD)
    kit = year.kit.with_team(replace(team, players=(edited, *team.players[1:])))
    first, *others = (member.career for member in members(kit, year.dynasty.careers, rules.years))
    assert (first.marked_card, first.year) == (STANDARD_CARD, year.dynasty.careers[0].year)
    assert tuple(others) == year.dynasty.careers[1:]


def test_a_kept_league_is_the_first_season(demo_folder, tmp_path):
    kitgen("league", "new", demo_folder, "-o", tmp_path, "--meetings", 3, "--seed", 1)
    state = kitgen("league", "play", tmp_path, "--all", "--json").json
    [season] = kitgen("dynasty", tmp_path, "--json").json["seasons"]
    assert season["champion"] == state["champion"]
    assert season["wins"] == {row["team"]: row["wins"] for row in state["standings"]}


def test_a_league_made_from_a_later_season_stays_in_its_dynasty(demo_folder, tmp_path):
    [later] = kitgen("dynasty", demo_folder, "-o", tmp_path / "years", "--json").json["kits"]
    kitgen("league", "new", later, "-o", tmp_path / "league", "--seed", 1)
    run = kitgen("dynasty", tmp_path / "league", "--json")
    assert [season["season"] for season in run.json["seasons"]] == [2]
    assert "unplayed games (59) were played in full" in run.err


def test_i_make_my_own_choices(demo_folder, demo_kit, monkeypatch):
    def bought(answers, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(answers))
        run = kitgen(
            "dynasty", demo_folder, "--seasons", 5, "--mine", demo_kit.teams[0].name, "--json", *options
        )
        return [
            (move["card"], move["cost"]) for move in run.json["moves"] if move["move"] == "improvement"
        ], run.err

    advised, asked = bought("\n" * 500)
    assert "to spend" in asked
    assert advised == bought("")[0] != []
    nothing, asked = bought("x\n" + "0\n\n" * 150)
    assert "Type a number" in asked
    assert len(nothing) < len(advised)
    defensive = {card.name for card in off_season_rules(demo_kit.rules).improvements if card.defense}
    offense, defense = (
        sum(cost for name, cost in bought("", "--favor", side)[0] if name in defensive)
        for side in ("offense", "defense")
    )
    assert defense > 1.3 * offense


def test_the_printed_off_season_has_the_numbers_cards_and_players_that_are_played(
    demo_folder, demo_kit, rules, tmp_path
):
    assert kitgen("dynasty", demo_folder, "--seasons", 0, "-o", tmp_path).status == 0
    text = text_of(tmp_path / "off-season.pdf")
    assert f"budget of {rules.budget}" in text
    assert " ".join(RANKS[number - 1] for number in rules.bust_numbers) in text
    assert all(text.count(card.story) == card.copies for card in rules.improvements)
    assert all(
        member.player.name in text for member in members(demo_kit, (), rules.years) if member.stretches
    )


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_off_seasons_rules_fit_one_page(demo_folder, tmp_path, paper):
    run_dynasty(demo_folder, 1, output=tmp_path / "years", paper=paper)
    assert "skipatthetable" in texts((tmp_path / "years" / "off-season.pdf").read_bytes())[0]


def test_an_edited_season_is_never_written_over(demo_folder, tmp_path):
    kitgen("dynasty", demo_folder, "-o", tmp_path)
    path = tmp_path / "season-02" / "kit.json"
    path.write_bytes(path.read_bytes() + b" ")
    run = kitgen("dynasty", demo_folder, "-o", tmp_path, "--seed", 1)
    assert run.status == 2
    assert "has been edited" in run.err


def test_seasons_that_went_another_way_are_set_aside_and_the_same_ones_stay(demo_folder, tmp_path):
    out = tmp_path / "years"
    first = run_dynasty(demo_folder, 2, output=out)
    assert not run_dynasty(demo_folder, 1, output=out).notes
    assert load_kit(out / "season-03") == first.kit

    other = run_dynasty(demo_folder, 1, output=out, seed=1)
    assert "earlier-run-1" in other.notes[0]
    assert load_kit(out / "earlier-run-1" / "season-03") == first.kit
    assert load_kit(out / "earlier-run-1" / "season-02") != load_kit(out / "season-02") == other.kit
    assert not (out / "season-03").exists()


def test_a_projected_line_is_not_called_real_on_the_cards_back(demo_folder):
    kit = run_dynasty(demo_folder, 1).kit
    card = next(card for card in cards_of(kit) if card.player.projected)
    back, _ = texts(cards_pdf(kit, [card], "shop"))
    assert "PROJECTED,PERGAME" in back


def test_a_newer_dynasty_file_says_to_upgrade(demo_folder, tmp_path):
    shutil.copy(demo_folder / "kit.json", tmp_path)
    (tmp_path / "dynasty.json").write_text(json.dumps({"format": 99}))
    assert "Upgrade kitgen" in kitgen("dynasty", tmp_path).err


def test_a_player_who_sits_is_back_and_a_year_older_in_the_next_season(years, tmp_path):
    kit, dynasty = years[0].kit, years[0].dynasty
    team = kit.teams[0]
    career = next(each for each in dynasty.careers if each.team == team.name and each.year < 4)
    (tmp_path / "kit.json").write_bytes(kit_json(moves.sit(kit, team, team.player(career.name))))
    (tmp_path / "dynasty.json").write_bytes(dynasty_json(dynasty))
    run = run_dynasty(tmp_path, 1)
    after = run.kit.team(team.name)
    assert (len(after.players), after.sitting, after.original) == (len(team.players), (), None)
    assert [each.year for each in run.dynasty.careers if each.name == career.name] == [career.year + 1]
    assert career.name in run.notes[0]
    # Later changes start from the new season's team.
    sat = moves.sit(run.kit, after, after.players[0])
    assert moves.everyone_back(sat) == run.kit


def test_a_career_follows_a_player_who_is_traded_or_renamed(years, rules):
    kit, careers = years[0].kit, [replace(each, year=99) for each in years[0].dynasty.careers]
    one, other, third = kit.teams[:3]
    kit = moves.exchange(kit, one, one.players[0], other, other.players[0])
    kit = moves.relabeled(kit, third, third.players[0], "New Name", "")
    assert {member.career.year for member in members(kit, careers, rules.years)} == {99}


def test_the_draft_changes_a_team_by_what_its_rookies_are_worth(demo_kit, rules):
    before = members(demo_kit, (), rules.years)
    regulars = [each for each in before if each.stretches >= 5]
    passer = max(regulars, key=lambda each: each.player.source.assists)
    place = min(regulars, key=lambda each: each.talent)
    drafted = rookie(place, passer, "New Passer", "0")
    kit = next_kit(demo_kit, "", before, [drafted if each is place else each for each in before])
    gained = strengths(kit, kit.teams) - strengths(demo_kit, demo_kit.teams)
    worth = (drafted.talent - place.talent) / 10 * place.stretches / 8
    assert worth > 1
    assert gained == pytest.approx(
        [worth if team.name == place.career.team else 0 for team in kit.teams], abs=0.4
    )


def test_a_season_with_roster_changes_or_another_kit_is_never_replaced(demo_folder, tmp_path):
    [season] = run_dynasty(demo_folder, output=tmp_path / "years").kits
    team = load_kit(season).teams[0]
    api.sit(season, team.name, team.players[0].name)
    shutil.copytree(demo_folder, tmp_path / "other" / "season-02")
    for out in (tmp_path / "years", tmp_path / "other"):
        before = digests(out)
        assert "left alone" in kitgen("dynasty", demo_folder, "-o", out).err
        assert digests(out) == before
