"""Hand edits to kit.json, as the command line meets them."""

import json

import pytest

from tests.helpers import kitgen


def edit(folder, change):
    path = folder / "kit.json"
    data = json.loads(path.read_text(encoding="utf-8"))
    change(data, data["teams"][0], data["teams"][0]["players"][0])
    path.write_text(json.dumps(data), encoding="utf-8")
    return data["teams"][0]["name"] if data["teams"] else ""


def row(team, at=0):
    return team["plan"]["stretches"][at]


ENDLESS = dict.fromkeys(("three", "two", "shooting_foul", "turnover", "miss", "missed_three"), 0) | {
    "foul": 0,
    "rebound": 52,
}
BREAKS = {
    "sum to 53": lambda kit, team, player: player["card"].update(two=player["card"]["two"] + 1),
    '"free_throw" is 60': lambda kit, team, player: player.update(free_throw=60),
    "4 or fewer": lambda kit, team, player: player["defense"].update(block=5),
    "go on forever": lambda kit, team, player: player.update(card=ENDLESS),
    "twice in stretch 1": lambda kit, team, player: row(team)["lineup"].__setitem__(
        1, row(team)["lineup"][0]
    ),
    "stretches, but the card allows 1": lambda kit, team, player: player.update(stretches=1),
    "touches, but the card allows 1": lambda kit, team, player: player.update(touches=1),
    "who is not on the team": lambda kit, team, player: player.update(name="Somebody Else"),
    "has 5 faces": lambda kit, team, player: row(team, 3)["die"].pop(),
    "fewer than two teams": lambda kit, team, player: kit.update(teams=[team]),
    '"Nowhere", which is missing': lambda kit, team, player: kit.update(printed=["Nowhere"]),
    "two teams have this name": lambda kit, team, player: kit["teams"][1].update(name=team["name"]),
    "The results name the team": lambda kit, team, player: kit["teams"].pop(),
    "has a score of": lambda kit, team, player: kit["results"][0].update(home_points=10**20),
    'more "field_goals" than': lambda kit, team, player: player["source"].update(field_goals=9000),
    "has 0 players": lambda kit, team, player: team.update(players=[]),
}


@pytest.mark.parametrize("words", BREAKS)
def test_a_broken_rule_is_a_finding_for_check_and_bad_input_for_the_rest(demo_folder, words):
    team = edit(demo_folder, BREAKS[words])
    checked = kitgen("check", demo_folder, "--json")
    assert (checked.status, checked.json["passed"]) == (1, False)
    assert any(words in each["message"] and each["question"] == "sound" for each in checked.json["findings"])
    played = kitgen("play", demo_folder, team, team)
    assert played.status == 2
    assert words in played.err


def test_a_card_added_by_hand_passes_as_having_no_statistics(demo_folder):
    edit(
        demo_folder,
        lambda kit, team, player: team["players"].append(
            {"name": "New", "free_throw": 48, "card": player["card"]}
        ),
    )
    checked = kitgen("check", demo_folder, "--json", "--no-pdf")
    card = next(card for card in checked.json["cards"] if card["name"] == "New")
    assert (checked.status, card["status"], card["estimated"]) == (0, "estimated", ["no statistics"])


def test_the_other_cards_are_still_checked_beside_one_of_51(demo_folder, demo_kit):
    edit(demo_folder, lambda kit, team, player: player["card"].update(two=player["card"]["two"] - 1))
    checked = kitgen("check", demo_folder)
    assert demo_kit.teams[0].players[0].name in checked.out
    cards = kitgen("check", demo_folder, "--json").json["cards"]
    assert [card["status"] == "failed" for card in cards] == [True] + [False] * (len(cards) - 1)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        (lambda kit, team, player: player["card"].update(two="nine"), "two"),
        (lambda kit, team, player: player["card"].update(two=9.5), "two"),
        (lambda kit, team, player: player["card"].pop("miss"), "miss"),
        (lambda kit, team, player: player.update(free_trow=40), "free_trow"),
        (lambda kit, team, player: player.update(free_throw=None), "free_throw"),
    ],
)
def test_a_mistyped_kit_names_the_player_and_the_field(demo_folder, demo_kit, change, field):
    edit(demo_folder, change)
    checked = kitgen("check", demo_folder)
    assert checked.status == 2
    assert demo_kit.teams[0].players[0].name in checked.err
    assert f"> {field}:" in checked.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 99}', "Upgrade kitgen"),
        ('{"format": 1,\n "teams": [}', "line 2"),
        ("[]", '"format"'),
        ("", "line 1"),
    ],
)
def test_a_file_that_is_not_our_json_says_what_to_do(tmp_path, text, words):
    (tmp_path / "kit.json").write_text(text)
    checked = kitgen("check", tmp_path)
    assert checked.status == 2
    assert words in checked.err
