from dataclasses import replace

import pytest

from kitgen import api
from kitgen.check.verdict import check_kit
from kitgen.game.records import TeamFacts
from kitgen.model.combining import combined, with_franchises
from kitgen.model.fitting.fit import fit_kit
from kitgen.render.look import recolored_apart as dressed_apart
from kitgen.store.kit_file import kit_json
from kitgen.store.rules_file import load_rules
from tests.helpers import kitgen
from tests.makers import make_roster


@pytest.fixture(scope="module")
def pro():
    facts = [TeamFacts("CHI", full_name="Chicago Bulls", color="#ce1141", second_color="#000000")]
    return fit_kit(make_roster("CHI") + make_roster("Others"), load_rules("nba"), facts=facts, effort=0)


def of_season(kit, season):
    return replace(kit, teams=tuple(replace(team, season=season) for team in kit.teams))


def test_a_box_keeps_its_cards_checks_and_plays_a_league_to_its_title(kit, folder, pro, tmp_path):
    (old := tmp_path / "nba-1996").mkdir()
    (old / "kit.json").write_bytes(kit_json(pro))
    ours = kit.teams[0]
    picks = (old, "chicago bulls", folder, ours.name, folder, kit.teams[1].name, old, "Others")
    run = kitgen("combine", *picks, "-o", tmp_path / "box", "--no-pdf", "--json")
    box = api.load_kit(tmp_path / "box")
    assert run.status == 0 and run.json["passed"]
    assert run.json["names"] == [
        "1996 Bulls",
        f"2025 {ours.name}",
        f"2025 {kit.teams[1].name}",
        "1996 Others",
    ]
    assert box.rules == pro.rules and "NBA rules" in run.json["notes"][0]
    assert [replace(each, era="") for each in box.teams[1].players] == list(ours.players)
    assert box.teams[1].pace == round(ours.pace * 48 / 40)
    assert {card["status"] for card in run.json["cards"] if card["team"] == "1996 Bulls"} <= {
        "verified",
        "estimated",
    }

    api.new_league(box, tmp_path / "league", playoff_teams=4)
    finished = api.play_rounds(tmp_path / "league", None, seed=1).league
    assert api.league_state(finished).champion in run.json["names"]


def test_a_card_keeps_its_own_season_through_a_trade_and_a_second_box(kit, pro):
    old = of_season(pro, "1996")
    box = combined([(old, old.team("CHI")), (kit, kit.teams[0])])
    star = box.teams[1].players[0].name
    traded = api.move(box, box.teams[1].name, star, "1996 Bulls").kit
    again = combined([(kit, kit.teams[1]), (traded, traded.team("1996 Bulls"))])
    bulls = again.team("1996 Bulls")
    assert {again.season_of(bulls, each) for each in bulls.players if each.name != star} == {"1996"}
    assert again.season_of(bulls, bulls.player(star)) == "2025"
    assert again.era_of(bulls.player(star)).baseline == kit.baseline
    assert check_kit(again, games=False, effort=0.02).passed


def test_one_club_three_times_gets_names_and_colors_apart(pro):
    picks = [(each, each.team("CHI")) for each in (of_season(pro, year) for year in ("1996", "1997", "1996"))]
    assert [(team.name, team.color) for team in dressed_apart(combined(picks).teams)] == [
        ("1996 Bulls", "#ce1141"),
        ("1997 Bulls", "#000000"),
        ("1996 Bulls (2)", ""),
    ]


def test_real_teams_of_an_older_kit_get_their_colors_and_look_alikes_are_kept_apart(pro):
    def older(season, *codes):
        plain = replace(pro.teams[0], full_name="", color="", second_color="", season=season)
        return with_franchises(replace(pro, teams=tuple(replace(plain, name=code) for code in codes)))

    early, late = older("1972", "LAL", "BOS"), older("1996", "UTA", "CHI")
    box = combined([(early, early.team("Lakers")), (late, late.team("utah")), (late, late.team("Bulls"))])
    lakers, jazz, bulls = box.teams
    assert (bulls.title, bulls.color) == ("1996 Chicago Bulls", "#ce1141") and lakers.color != jazz.color
    worn = [team.color for team in dressed_apart(box.teams)]
    assert worn == [lakers.color, jazz.second_color, bulls.color]


def test_a_renamed_team_goes_into_a_box_under_its_printed_name(kit):
    renamed = replace(kit.teams[0], full_name="Our Side")
    team = combined([(kit, renamed), (kit, kit.teams[1])]).teams[0]
    assert (team.name, team.title) == ("2025 Our Side", "2025 Our Side")


def test_what_cannot_be_combined_is_refused(kit, folder, tmp_path):
    one, other = (team.name for team in kit.teams[:2])
    out = ("-o", tmp_path / "box")
    assert "Name a kit before each team" in kitgen("combine", folder, one, other, *out).err
    assert "at least two teams" in kitgen("combine", folder, one, *out).err
    assert "is one of the kits" in kitgen("combine", folder, one, folder, other, "-o", folder).err
    twos_only = replace(kit, rules=replace(kit.rules, threes=False))
    with pytest.raises(api.InputError, match="no three-point shot"):
        api.combine([(twos_only, one), (kit, other)], tmp_path / "box")
    assert not (tmp_path / "box").exists()
