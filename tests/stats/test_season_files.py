"""A season's files are told apart and linked, and two seasons are never one team."""

import pytest

from kitgen import api
from kitgen.api.fitting import fit_files
from kitgen.game.errors import InputError
from kitgen.game.records import TeamFacts
from kitgen.stats.inputs import ReadOptions, Upload
from kitgen.stats.season_files import SeasonFiles
from kitgen.store.bundled import DATA
from kitgen.store.kit_file import load_kit
from tests.helpers import kitgen
from tests.stats.invented import LINES, RESULTS, TEAMS, by_game, by_player, by_season
from tests.stats.samples import said, upload

PLAYERS = by_season("Player,Team,G,MP,PTS", "{player},{code},6,240,{scored}")
GAMES = by_game("Date,Visitor,PTS,Home,PTS", "{date},{other.name},{other.points},{name},{points}")
NAMES = "Abbr,School,Color\n" + "".join(f"{team.code},{team.name},{team.color}\n" for team in TEAMS)
CODES = {team.name: team.code for team in TEAMS}


def season(*contents, names=("a.csv", "b.csv", "c.csv", "d.csv"), rules="", **options):
    files = SeasonFiles(
        [upload(*each) for each in zip(contents, names, strict=False)], ReadOptions(**options)
    )
    files.refuse_unless_teams()
    return files, files.linked(rules)


def refused(*contents, **options):
    with pytest.raises(InputError) as caught:
        season(*contents, **options)
    return str(caught.value)


def roster(tag, players=12, minutes=600):
    lines = (f"{tag} {chr(65 + at)}son,Owls,30,{minutes},{200 + at}\n" for at in range(players))
    return "Player,Team,G,MP,PTS\n" + "".join(lines)


def test_files_in_any_order_are_told_apart_and_codes_are_linked_to_names():
    _, linked = season(NAMES, GAMES, PLAYERS)
    assert said(linked.notes, "a.csv was taken for teams") and linked.year == 2024
    assert [(g.home, g.away) for g in linked.games] == [(CODES[a], CODES[b]) for a, b, *_ in RESULTS]
    assert linked.teams[0] == TeamFacts("ASH", "Ashby Owls", "#14508c")


def test_real_teams_codes_are_linked_to_their_names_with_no_teams_file():
    players, games = PLAYERS, GAMES
    real = {"BRK": "Brooklyn Nets", "PHO": "Phoenix Suns", "CHO": "Charlotte Hornets", "LAC": "LA Clippers"}
    for team, (code, name) in zip(TEAMS, real.items(), strict=True):
        players, games = players.replace(team.code, code), games.replace(team.name, name)
    _, linked = season(players, games, rules="nba")
    assert {game.home for game in linked.games} == set(real)


def test_results_may_come_a_month_at_a_time_and_overlap():
    header, *rows = GAMES.splitlines(keepends=True)
    _, linked = season(PLAYERS, header + "".join(rows[:7]), header + "".join(rows[5:]), NAMES)
    assert len(linked.games) == len(RESULTS)


def test_of_several_seasons_results_one_must_be_chosen():
    both = (PLAYERS, GAMES, GAMES.replace("2023-", "2019-"))
    assert "holds the seasons 2020, 2024" in refused(*both)
    assert {game.date[:4] for game in season(*both, season="2019-20")[1].games} == {"2019"}


def test_one_teams_log_belongs_to_the_one_team_that_has_players():
    files = SeasonFiles(
        [Upload("x.csv", b"Player,G,PTS\nAna,1,50", "Owls")], games=upload("Opponent,Result\nFoxes,W 50-40")
    )
    assert [(game.home, game.away) for game in files.linked().games] == [("Owls", "Foxes")]


def test_results_alone_are_refused_as_results():
    assert "but no players" in refused(GAMES) and "but no players" in refused(GAMES, NAMES)


def test_free_agents_alone_are_no_team():
    assert "only free agents" in refused("Player,Team,G,PTS\nAna,2TM,1,2\nBea,2TM,3,4")


def test_one_file_of_game_rows_gives_results_names_and_colors_and_no_guest_teams():
    header = "game_id,Player,team_abbreviation,team_name,team_color,home_away,team_score,points"
    row = "{game},{player},{code},{name},{color},{site},{points},{scored}"
    stars = [
        line | {"game": 1, "code": f"S{line['order']}", "name": f"Stars {line['order']}"}
        for line in LINES[:10]
    ]
    files, linked = season(by_player(header, row, LINES + stars))
    assert list(linked.teams) == [TeamFacts(team.code, team.name, f"#{team.color}") for team in TEAMS]
    assert len(files.entries) == 20 and len(linked.games) == len(RESULTS)
    assert said(linked.warnings, "Left out exhibitions")


@pytest.mark.parametrize(
    ("contents", "names"),
    [
        ((roster("Old"), roster("New")), ("a.csv", "b.csv")),
        ((roster("Old", 5), roster("New", 5)), ("owls-1996.csv", "owls-2019.csv")),
        ((roster("Old") + roster("New"),), ("a.csv",)),
    ],
    ids=["two files", "named for seasons", "pasted"],
)
def test_two_seasons_are_never_one_team(contents, names):
    assert "two seasons cannot be one team" in refused(*contents, names=names)


def test_pages_of_one_list_and_a_team_of_stars_are_one_team():
    assert len(season(roster("One", 6), roster("Two", 6))[0].entries) == 12
    assert len(season(roster("Star", 12, minutes=1100))[0].entries) == 12


def test_a_roster_without_a_scorer_falls_short_of_its_results():
    without = "".join(line for line in PLAYERS.splitlines(keepends=True) if "Ana Coveson" not in line)
    assert said(season(without, GAMES, NAMES)[1].notes, "The players of COV", "well short")


def test_build_takes_files_together_leaves_out_free_agents_and_dates_each_team(tmp_path):
    for name, content in (("g", GAMES), ("p", PLAYERS + "Fay Free,,6,60,30\n"), ("t", NAMES)):
        (tmp_path / f"{name}.csv").write_text(content)
    run = kitgen(
        "build", *sorted(tmp_path.glob("*.csv")), "-o", tmp_path / "kit", "--no-pdf", "--team", "foxes"
    )
    kit = load_kit(tmp_path / "kit")
    assert "Fay Free" in run.err and kit.printed == ("COV",)
    assert [(team.title, team.season, team.defense_estimated) for team in kit.teams] == [
        (team.name, "2024", False) for team in TEAMS
    ]


def test_a_leagues_schedule_may_call_a_kits_teams_by_their_full_names(demo_built, tmp_path):
    home, away, *_ = demo_built.kit.teams
    (tmp_path / "schedule.csv").write_text(
        f"home,away\n{home.full_name},{away.full_name}\n", encoding="utf-8"
    )
    league, _ = api.new_league(
        demo_built.folder, tmp_path / "league", schedule_file=tmp_path / "schedule.csv"
    )
    assert [(game.home, game.away) for (game,) in league.rounds] == [(home.name, away.name)]


def test_quick_counts_the_games_that_it_rated_and_strict_refuses_a_slip(tmp_path):
    header, first, *rest = (DATA / "demo" / "games.csv").read_text(encoding="utf-8").splitlines()
    (tmp_path / "games.csv").write_text("\n".join([header, first + ",extra,cells", *rest]), encoding="utf-8")
    assert kitgen("quick", tmp_path / "games.csv", "--json").json["games"] == len(rest)
    assert kitgen("quick", tmp_path / "games.csv", "--strict").status == 2


def test_a_real_teams_nickname_is_in_its_kit_and_many_slips_are_one_doubt():
    rows = by_season("Player,Team,G,MP,PTS,GS", "{player},{code},6,288,{scored},7")
    for team, code in zip(TEAMS, ("SEA", "CHI", "UTA", "BOS"), strict=True):
        rows = rows.replace(team.code, code)
    fitted = fit_files(upload(rows, "nba-1996.csv"), printed=["Sonics"])
    assert fitted.kit.printed == ("SEA",) and fitted.kit.team("the sonics").name == "SEA"
    assert said(fitted.doubts, "Some rows were mended") and not said(fitted.doubts, "more starts")
    assert said(fitted.notes, "row 2", "more starts")
