import json
from dataclasses import replace

import pytest
from kitgen.model.cards.value import Yardstick

from kitgen import api
from kitgen.api.balancing import changed_cards
from kitgen.check.verdict import check_kit
from kitgen.model.rosters import moves
from kitgen.sim.bulk import Matchup, play_games
from kitgen.store.bundled import DATA
from kitgen.store.folder import write_files
from kitgen.store.kit_file import kit_json
from tests.helpers import kitgen


def star_of(team):
    return max(team.players, key=lambda player: player.touches)


def saved(folder):
    return (folder / "kit.json").read_bytes()


def test_sitting_a_star_costs_about_his_draft_value_over_his_replacements(demo_kit):
    value = Yardstick.of(demo_kit).draft_value
    team, star = max(demo_kit.players(), key=lambda pair: value(pair[1]))
    without = moves.sit(demo_kit, team, star).team(team.name)
    before, after = (
        sum(value(each.player(name)) for name in each.plan.time_on_floor()) for each in (team, without)
    )
    cost = play_games(demo_kit.rules, [team, without], [Matchup(0, 1, neutral=True)], 20_000).margin[0]
    assert cost > 1.5
    assert cost == pytest.approx(before - after, abs=1)


def test_sitting_changes_only_his_teammates_rebounds_and_limits_and_coming_back_restores_all(kit, folder):
    team, start = kit.teams[0], saved(folder)
    star = star_of(team)
    change = api.sit(folder, team.name, star.name)
    now = change.kit.team(team.name)
    assert change.kit.teams[1:] == kit.teams[1:]
    assert star.name in now.plan_note and star.name not in now.plan.time_on_floor()
    for player in now.players:
        was = team.player(player.name)
        assert player.card.counts[:5] == was.card.counts[:5]
        assert replace(player, card=was.card, positions=was.positions, stretches=0, touches=0) == replace(
            was, stretches=0, touches=0
        )
    refitted = {(team.name, each.name) for each in now.players if each.card != team.player(each.name).card}
    assert refitted <= set(change.to_reprint)
    _, _, sheets, reprint, revalued = change.sentences
    assert all(name in reprint and name not in revalued for _, name in refitted)
    assert change.cards == changed_cards(kit, change.kit)  # as `compare` lists them
    assert f"Reprint {len(change.to_reprint)} cards" in reprint
    assert "every team sheet" in sheets and change.team_sheets == tuple(each.name for each in kit.teams)
    api.bring_back(folder, team.name, star.name)
    assert saved(folder) == start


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
    assert f"{one.title} scores" in told.out and f"is new for {one.title} and {other.title}" in told.out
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


def test_a_house_card_is_left_as_it_is(kit):
    team = kit.teams[0]
    house = replace(team, players=tuple(replace(each, house=True) for each in team.players))
    best = max(team.players, key=lambda player: player.source.offensive_rebounds)
    after = api.sit(kit.with_team(house), team.name, best.name).kit.team(team.name)
    assert all(each.card == team.player(each.name).card for each in after.players)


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
    with pytest.raises(api.InputError, match="changed in some other way"):
        api.undo_change(folder)
    with pytest.raises(api.InputError, match="left alone"):
        api.publish(kit, folder, pdf=False)
    write_files(folder, {"kit.json": kit_json(kit)}, force=True)  # as a build does
    assert api.changes_made(folder) == []


def test_a_change_uses_the_printed_name_and_warns_of_a_shared_number_and_a_leagues_chart(kit, folder):
    team = kit.teams[0]
    (folder / "kit.json").write_bytes(kit_json(kit.with_team(replace(team, full_name="Our Side"))))
    (folder / "league.json").touch()
    wearer = team.players[0]
    change = api.add_player(folder, "side", "Ann Newcomer", number=wearer.number)
    number, league = change.notes
    assert f"{wearer.name} and Ann Newcomer now share the number {wearer.number}" in number
    assert "league play --full" in league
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
