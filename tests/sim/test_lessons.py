import pytest

from kitgen.api import playing
from kitgen.game.errors import InputError
from kitgen.sim.match import LiveCoach


def play(lesson, deck, **options):
    return playing.play(lesson, deck=deck, **options)


@pytest.mark.parametrize(
    ("lesson", "deck", "score"),
    [
        (1, "QS AD 7S 8H 7H 4D JC 9C KC 9S 6S 3D 4S JS", (4, 7)),
        (2, "3C JH 8C 4S 3D QS 7C 6S 10D 9D 9H AH 6H 9C 10S 10H 2H QH 7S 8S JC 2C", (7, 6)),
        (3, "3D 4D 6C 10S JH AS AC QS 3C 5S 7H AH 8D 9C 2C", (0, 9)),
    ],
)
def test_the_known_games_come_out_as_known(lesson, deck, score):
    assert play(lesson, deck).score == score


def test_the_lesson_3_clock_and_first_shuffle():
    turns = play(3, "3D 4D 6C 10S JH AS AC QS 3C 5S 7H AH 8D 9C 2C").turns
    assert (turns[2].bits, turns[5].bits, turns[-1].bits) == (4, 10, 26)
    assert [turn.shuffle for turn in turns] == [False] * 14 + [True]


@pytest.mark.parametrize(
    ("lesson", "expected", "within"),
    [
        (1, 72 * (1 / 2 + 26 / 51 / 2), 0.12),
        (2, 72 * (29 / 52 + 38 / 51 / 2), 0.12),
        (3, 41.5, 0.3),
        (4, 41.5, 0.3),
    ],
)
def test_mean_scores_are_the_known_ones(lesson, expected, within):
    assert playing.simulate(lesson, 40_000).regulation_points == pytest.approx(
        (expected, expected), abs=within
    )


def test_a_free_throw_misses_on_red_in_lesson_1_and_only_on_hearts_after():
    assert [play(1, f"AD 2{suit} 3{suit}").score[0] for suit in "SDHC"] == [2, 0, 0, 2]
    assert [play(2, f"AD 2{suit} 3{suit}").score[0] for suit in "SDHC"] == [2, 2, 0, 2]


def test_five_fouls_are_not_shot_and_the_team_plays_on():
    turns = play(3, "2D " * 5).turns
    assert [(turn.side, turn.keeps_ball, turn.free_throws) for turn in turns] == [(0, True, ())] * 5


@pytest.mark.parametrize(("shots", "points"), [("2H", 0), ("2S 2H", 1), ("2S 2C", 2)])
def test_the_sixth_foul_is_one_and_one_and_the_ball_changes_hands(shots, points):
    *_, sixth, answer = play(3, "2D " * 6 + shots + " AS").turns
    assert (sixth.points, len(sixth.free_throws), answer.side) == (points, len(shots.split()), 1)


def test_the_tenth_foul_is_still_one_and_one_and_the_eleventh_is_two_shots():
    turns = play(3, "2D " * 5 + "2D 2H AC " * 5 + "2D 2H 2S").turns
    shots = {turn.team_foul: len(turn.free_throws) for turn in turns if turn.team_foul}
    assert (shots[10], shots[11], turns[-1].points) == (1, 2, 1)


def test_halftime_clears_the_fouls_and_gives_the_second_team_the_ball():
    turns = play(3, "2D " * 5 + "AC " * 48 + "2D AC 2D").turns
    last_of_half, first, _, fouled = turns[-4:]
    assert (last_of_half.bits, last_of_half.side, last_of_half.stretch) == (101, 1, 4)
    assert (first.side, first.clock, first.stretch, fouled.team_foul) == (1, 1, 5, 1)


def test_a_possession_begun_is_finished():
    match = play(3, "AC " * 99 + "AH AH AH AS AS")
    assert (match.game.over, match.game.bits, sum(match.score)) == (True, 203, 2)


def test_lessons_1_and_2_last_72_possessions_a_team_with_a_shuffle_after_every_9():
    match = play(1, "AS " + "AC " * 200)
    assert [sum(turn.side == side for turn in match.turns) for side in (0, 1)] == [72, 72]
    assert [at for at, turn in enumerate(match.turns, 1) if turn.shuffle] == list(range(18, 144, 18))
    assert match.turns[72].side == 1


@pytest.mark.parametrize(("lesson", "regulation", "overtime"), [(2, 144, 18), (3, 100, 13)])
def test_a_tie_goes_to_overtime(lesson, regulation, overtime):
    match = play(lesson, "AC " * regulation + "AS " + "AC " * 40)
    assert (match.game.over, len(match.turns)) == (True, regulation + overtime)


def test_in_lesson_4_a_six_is_the_focus_and_five_fouls_put_the_defender_out():
    turns = play(4, "2D " * 5 + "AS", dice="1 6 1 6 1 1").turns
    assert [(turn.position, turn.personal_foul, turn.substitute) for turn in turns[3:5]] == [
        (1, 4, ""),
        (1, 5, "No. 6"),
    ]
    assert turns[5].defender == "No. 6"


def test_in_lesson_4_the_focus_stays_where_the_coach_put_it():
    match = playing.start(4, seed=1)
    LiveCoach(match, 0).move_marker(6, 5)
    assert {turn.position for turn in match.play() if turn.side == 0 and turn.die == 6} == {5}


def test_play_stops_when_the_stack_runs_out_between_free_throws():
    match = play(2, "AD 2S")
    assert (match.score, match.stopped, match.winner) == ((1, 0), True, None)


@pytest.mark.parametrize("options", [{"dice": "7"}, {"dice": "x"}, {"away_deck": "AS"}])
def test_what_cannot_be_stacked_is_refused(options):
    with pytest.raises(InputError):
        play(4, "AS", **options)


def test_a_finished_game_refuses_another_turn():
    match = playing.play(1)
    score = match.score
    with pytest.raises(InputError, match="The game is over"):
        match.step()
    assert match.score == score
