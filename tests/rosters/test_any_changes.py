"""Whatever a fan does to the rosters, the kit stays sound. Each seed is a different run of changes."""

import random

import pytest

from kitgen import api
from kitgen.check.verdict import check_kit
from kitgen.game.line import GRADES
from kitgen.store.kit_file import kit_json
from tests.makers import make_line


def any_change(pick, kit):
    """A call, and its arguments after the kit."""

    def someone():
        team = pick(kit.teams)
        return team.name, pick(pick([team.players, team.everyone[-3:], team.lineups()[0]])).name

    def shots():
        return tuple(sorted(pick([0, 1, 30, 700]) for _ in range(2)))

    (team, player), name = someone(), pick(["Ada", "ada", "Zoë <b>& Co", "", "Bo", someone()[1]])
    line = make_line(
        shots(), shots(), shots(), minutes=pick([None, 0, 9, 3000]), games=pick([None, 0, 1, 82])
    )
    return pick(
        [
            (api.sit, (team, player), {}),
            (api.bring_back, (team, player), {}),
            (api.trade, (team, player, *someone()), {}),
            (api.move, (team, player, someone()[0]), {}),
            (api.remove_player, (team, player), {}),
            (
                api.add_player,
                (team, name),
                {"grades": api.Grades(**{each: pick([None, 1, 10]) for each in GRADES})},
            ),
            (api.add_player, (team, name), {"line": line, "position": pick(["", "PG", "C"])}),
            (api.set_player, (team, player), {"minutes": pick([0, 4, 35, 40, 41, "usual"])}),
            (api.set_player, (team, player), {"name": name, "number": "00"}),
            (api.set_team, (team,), {"name": name, "colors": ["navy"]}),
            (api.plan_team, (team, pick(["season", "full-strength", "playoff"])), {}),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_any_changes_leave_a_kit_that_checks_prints_and_plays_and_can_all_be_undone(kit, folder, seed):
    pick, saved, now = random.Random(seed).choice, folder / "kit.json", kit
    for _ in range(14):
        call, arguments, options = any_change(pick, now)
        try:
            now = call(folder, *arguments, **options).kit
        except api.InputError as refusal:
            assert "the plan" not in str(refusal)  # an unsound plan would be our fault, and no cause
        assert saved.read_bytes() == kit_json(now)

    assert not check_kit(now, games=False, effort=0.01).found("error")
    other, *_, changed = sorted(now.teams, key=lambda team: bool(team.original))
    assert changed.original and api.play(api.meeting(now, changed.name, other.name)).winner is not None
    assert api.print_kit(now, folder / "pages", teams=[changed.name]).cards == len(changed.players)

    while api.changes_made(folder):
        api.undo_change(folder)
    assert saved.read_bytes() == kit_json(kit)
