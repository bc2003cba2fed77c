import json
from dataclasses import replace

import pytest

from kitgen import api
from kitgen.check.verdict import check_kit
from kitgen.model import roster_moves as moves
from kitgen.store.bundled import DATA
from kitgen.store.kit_file import kit_json
from tests.helpers import kitgen


def star_of(team):
    return max(team.players, key=lambda player: player.touches)


def saved(folder):
    return (folder / "kit.json").read_bytes()


def test_a_change_reprints_one_sheet_and_no_teammate_s_card_and_its_opposite_restores_all(kit, folder):
    team, start = kit.teams[0], saved(folder)
    star = star_of(team)
    change = api.sit(folder, team.name, star.name)
    now, drawn = change.kit.team(team.name), api.compare(kit, change.kit)
    assert change.kit.teams[1:] == kit.teams[1:]
    assert star.name in now.plan_note and star.name not in now.plan.time_on_floor()
    assert (drawn.to_reprint, drawn.team_sheets) == ([], (team.name,))
    assert (change.cards, change.team_sheets) == (drawn.cards, drawn.team_sheets)
    api.bring_back(folder, team.name, star.name)
    assert saved(folder) == start


def test_a_change_says_whose_minutes_changed(kit):
    team = kit.teams[0]
    change = api.add_player(kit, team.name, "Newcomer", grades=api.Grades(playing_time=10))
    before, after = team.plan.time_on_floor(), change.kit.teams[0].plan.time_on_floor()
    moved = [name for name in before | after if before[name] != after[name]]
    assert len(moved) > 1
    for name in moved:
        assert f"{name} {5 * before[name]} → {5 * after[name]}" in " ".join(change.sentences)


def test_changes_are_reversed_in_any_order(kit):
    (one, other, third), now = (team.name for team in kit.teams), kit
    sent, received, hurt = (
        star_of(kit.teams[0]).name,
        star_of(kit.teams[1]).name,
        kit.teams[0].players[2].name,
    )
    for call, *arguments in [
        (api.trade, one, sent, other, received),
        (api.sit, one, hurt),
        (api.move, other, sent, third),
        (api.add_player, other, "Guest"),
        (api.trade, third, sent, one, received),
        (api.move, third, received, other),
        (api.bring_back, one, hurt),
    ]:
        now = call(now, *arguments).kit
        assert now != kit
    assert api.remove_player(now, other, "Guest").kit == kit


def test_the_command_says_what_changed_and_a_copy_leaves_the_kit_alone(kit, folder, tmp_path):
    one, other, start = *kit.teams[:2], saved(folder)
    sent, received = star_of(one), other.players[-1]
    trade = ("roster", "trade", folder, one.name, sent.name.upper(), other.name, received.name)
    told = kitgen(*trade, "-o", tmp_path / "copy")
    assert saved(folder) == start
    assert api.load_kit(tmp_path / "copy").team(other.name).player(sent.name).free_throw == sent.free_throw
    assert f"{one.title} scores" in told.out and f"{received.name} 0 → " in told.out
    assert [each["team"] for each in kitgen(*trade, "--json").json["effects"]] == [one.name, other.name]
    assert len(kitgen("roster", "show", folder, one.name, "--json").json["changes"]) == 1
    assert kitgen("roster", "undo", folder).status == 0
    assert saved(folder) == start
    assert "no saved roster change" in kitgen("roster", "undo", folder).err


def test_a_new_player_comes_from_grades_a_line_or_a_file(kit, folder, demo_kit):
    team, listed = kit.teams[0].name, star_of(demo_kit.teams[-1])
    for name, *given in [
        ("Shooter", "--grade", "threes=10", "--grade", "range=10", "--position", "sg", "--number", "#00"),
        ("Scorer", "--stat", "points=600", "--stat", "games=28"),
        (listed.name, "--from", DATA / "demo" / "players.csv"),
    ]:
        assert kitgen("roster", "add", folder, team, name, *given).status == 0
    now = api.load_kit(folder)
    shooter, scorer, copied = map(now.team(team).player, ("Shooter", "Scorer", listed.name))
    assert (shooter.position, shooter.number) == ("SG", "00") and shooter.card.three > 10
    assert now.team(team).plan.touches_of(scorer.name) >= 8
    assert copied.source == listed.source
    assert check_kit(now, games=False, effort=0.02).passed


def test_minutes_are_given_to_the_nearest_stretch_and_survive_other_changes(kit):
    team = kit.teams[0]
    reserve = min(team.players, key=lambda player: player.source.minutes).name
    set_up = api.set_player(kit, team.name, reserve, minutes=36).kit
    later = api.plan_team(api.sit(set_up, team.name, star_of(team).name).kit, team.name, "playoff").kit
    assert [each.team(team.name).plan.stretches_of(reserve) for each in (set_up, later)] == [7, 7]
    assert api.set_player(set_up, team.name, reserve, minutes="usual").kit == kit


def test_new_names_and_colors_change_nothing_in_play(kit):
    team = kit.teams[0]
    renamed = api.set_player(kit, team.name, star_of(team).name, name="Me", number="23")
    dressed = api.set_team(renamed.kit, team.name, name="Our Side", colors=["navy", "#FFD700"])
    now = dressed.kit.team("our side")
    assert (renamed.effects, dressed.effects, renamed.to_reprint) == ((), (), [(team.name, "Me")])
    assert (now.second_color, now.plan) == ("#ffd700", team.plan.renamed({star_of(team).name: "Me"}))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sit", "TEAM", "Nobody"], "has no player"),
        (["back", "TEAM", "STAR"], "is not sitting out"),
        (["move", "TEAM", "STAR", "TEAM"], "two different teams"),
        (["add", "TEAM", "STAR"], "already has a player"),
        (["add", "TEAM", "New", "--grade", "threes=11"], "1 to 10"),
        (["add", "TEAM", "New", "--stat", "threes=9", "--stat", "three_attempts=4"], "three_attempts"),
        (["add", "TEAM", "New", "--stat", "points=9", "--stat", "field_goals=20"], "its shots make 40"),
        (["add", "TEAM", "New", "--stat", "points=9", "--grade", "twos=4"], "only one"),
        (["add", "TEAM", "New", "--stat", "points=9000", "--stat", "games=10"], "9000 points in 10 games"),
        (["add", "TEAM", "New", "--stat", "points=9000"], "more than anyone can have"),
        (["add", "TEAM", "New", "--stat", "points=90", "--stat", "blocks=900"], "900 blocks"),
        (["add", "TEAM", "New", "--stat", "points=400", "--stat", "minutes=30"], "too few"),
        (["player", "TEAM", "STAR", "--minutes", "41"], "0 to 40"),
        (["player", "TEAM", "STAR", "--minutes", "lots"], "such as 30"),
        (["team", "TEAM", "--color", "plaid"], "not a color"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_kit_untouched(kit, folder, arguments, cause):
    words, start = {"TEAM": kit.teams[0].name, "STAR": star_of(kit.teams[0]).name}, saved(folder)
    run = kitgen("roster", arguments[0], folder, *(words.get(each, each) for each in arguments[1:]))
    assert (run.status, saved(folder)) == (2, start)
    assert cause in run.err


def test_five_players_play_the_whole_game_and_four_are_refused(kit):
    team = kit.teams[0]
    for player in team.players[5:]:
        kit = moves.sit(kit, kit.team(team.name), kit.team(team.name).player(player.name))
    assert list(kit.team(team.name).plan.time_on_floor().values()) == [8] * 5
    with pytest.raises(api.InputError, match="a game needs 5"):
        api.sit(kit, team.name, team.players[0].name)


def test_undo_does_not_lose_a_later_edit_or_outlive_a_new_build(kit, folder):
    team = kit.teams[0]
    for player in team.players[:2]:
        api.sit(folder, team.name, player.name)
    edited = json.loads(saved(folder))
    edited["teams"][0]["pace"] += 1
    (folder / "kit.json").write_text(json.dumps(edited))
    with pytest.raises(api.InputError, match="was edited after this"):
        api.undo_change(folder)
    with pytest.raises(api.InputError, match="left alone"):
        api.publish(kit, folder, pdf=False)
    api.publish(kit, folder, pdf=False, force=True)
    assert api.changes_made(folder) == []


def test_a_change_uses_the_printed_name_and_warns_of_a_shared_number(kit, folder):
    team = kit.teams[0]
    (folder / "kit.json").write_bytes(kit_json(kit.with_team(replace(team, full_name="Our Side"))))
    wearer = team.players[0]
    change = api.add_player(folder, "side", "Ann Newcomer", number=wearer.number)
    (number,) = change.notes
    assert f"{wearer.name} and Ann Newcomer now share the number {wearer.number}" in number
    assert "Our Side" in change.summary and team.name not in " ".join(change.sentences)
    assert api.set_player(folder, "side", "newcomer", name="Ann Other").notes == ()


def test_a_card_from_another_season_shows_its_own_year_or_none(kit, tmp_path):
    team = kit.teams[0].name
    (file := tmp_path / "league-1987.csv").write_text("Player,Team,G,PTS\nOld Hand,Owls,30,300\n")
    added = api.add_player(kit, team, "hand", file=file).kit
    added = api.add_player(added, team, "Typed Line", line=api.Line(points=30, games=20)).kit
    own = added.team(team)
    assert [added.season_of(own, own.player(name)) for name in ("Old Hand", "Typed Line")] == ["1987", ""]


def test_there_is_no_short_rotation_where_everyone_plays(kit):
    youth = replace(kit, rules=replace(kit.rules, everyone_plays=True))
    with pytest.raises(api.InputError, match="everyone plays"):
        api.plan_team(youth, kit.teams[0].name, "playoff")
