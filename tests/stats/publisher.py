"""A server on this computer that stands in for the publisher of seasons, and the invented seasons on it."""

import datetime
import os
import random
import re
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice, permutations
from unittest import mock

# The leagues' own teams, so that a manual's example can name them. Every player and figure is invented.
TEAMS = {
    "wnba": ["New York Liberty", "Minnesota Lynx", "Las Vegas Aces", "Seattle Storm"],
    "nba": ["Boston Celtics", "Chicago Bulls", "Denver Nuggets", "Los Angeles Lakers"],
    "mens": ["Ashby Owls", "Birch Hill Owls", "Cove City Foxes", "Delta State Herons"],
}
FIRST_NAMES = ("Ana", "Bea", "Cleo", "Dee", "Eva", "Fay", "Gil", "Hal")
SHARES = (0.85, 0.8, 0.75, 0.7, 0.65, 0.5, 0.45, 0.3)  # of a game, for each of them
BOX = (
    "game_id,season,season_type,game_date,athlete_id,athlete_display_name,athlete_jersey,"
    "athlete_position_abbreviation,minutes,field_goals_made,field_goals_attempted,three_point_field_goals_made,"
    "three_point_field_goals_attempted,free_throws_made,free_throws_attempted,offensive_rebounds,"
    "defensive_rebounds,assists,steals,blocks,turnovers,fouls,points,team_display_name,home_away,team_score,"
    "opponent_team_display_name,opponent_team_score"
)
SCHEDULE = (
    "game_id,season,season_type,game_date,neutral_site,type_abbreviation,status_type_name,"
    "home_display_name,home_score,away_display_name,away_score"
)


def _line(chance, share, minutes):
    def some(most, odds):
        return sum(chance.random() < odds * share * minutes / 40 for _ in range(most))

    twos, threes, frees = some(8, 0.5), some(4, 0.35), some(6, 0.45)
    made, missed_threes = twos + threes, some(6, 0.45)
    shots = (
        made,
        made + missed_threes + some(8, 0.5),
        threes,
        threes + missed_threes,
        frees,
        frees + some(2, 0.4),
    )
    others = (
        some(4, 0.4),
        some(10, 0.5),
        some(8, 0.45),
        some(3, 0.45),
        some(2, 0.35),
        some(6, 0.42),
        some(5, 0.6),
    )
    return (round(share * minutes), *shots, *others, 2 * twos + 3 * threes + frees)


def invented_season(year, teams, games=48, minutes=40, month=1):
    """Return the box scores and the schedule. After the `games` come a cup final and a playoff game."""
    chance, box, schedule = random.Random(year), [BOX], [SCHEDULE]
    kinds = [(2, "STD")] * games + [(2, "CC"), (3, "FINAL")]
    pairs = list(permutations(enumerate(teams), 2))
    chance.shuffle(pairs)
    for number, ((stage, kind), pair) in enumerate(zip(kinds, islice(cycle(pairs), len(kinds)), strict=True)):
        game = (
            401_000_000 + number,
            year,
            stage,
            datetime.date(year, month, 1) + datetime.timedelta(90 * number // games),
        )
        scores = [0, 0]
        while scores[0] == scores[1]:
            lines = [[_line(chance, share, minutes) for share in SHARES] for _ in pair]
            scores = [sum(line[-1] for line in side) for side in lines]
        for side, (place, team) in enumerate(pair):
            about = (team, ("home", "away")[side], scores[side], pair[1 - side][1], scores[1 - side])
            for at, line in enumerate(lines[side]):
                who = (100 * place + at, f"{FIRST_NAMES[at]} {team.split()[0]}son", at + 1, "GGFFCGFC"[at])
                box.append(",".join(map(str, (*game, *who, *line, *about))))
        sides = (pair[0][1], scores[0], pair[1][1], scores[1])
        schedule.append(",".join(map(str, (*game, str(number == 0).lower(), kind, "STATUS_FINAL", *sides))))
    return "\n".join([*box, ""]).encode(), "\n".join([*schedule, ""]).encode()


@cache
def published(path):
    """Return the file at one of the publisher's paths, or None."""
    found = re.fullmatch(r"/espn_([a-z]+)_\w*?(player_boxscores|schedules)/\w+_(\d{4})\.csv", path)
    if found is None:
        return None
    league = found[1]
    teams, month = TEAMS.get(league, TEAMS["mens"]), 6 if league == "wnba" else 1
    files = invented_season(int(found[3]), teams, minutes=48 if league == "nba" else 40, month=month)
    return files[found[2] == "schedules"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answer(self.path) or 404
        if callable(answer):
            answer(self)
        elif isinstance(answer, int):
            self.send_error(answer)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, *_):
        """Keep the tests' output clean."""


@contextmanager
def publisher(answer=published):
    """Serve seasons at KITGEN_SEASONS_URL. `answer` gives a path's bytes, status or handler."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.asked = answer, []
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        try:
            with mock.patch.dict(os.environ, KITGEN_SEASONS_URL=address, no_proxy="127.0.0.1"):
                yield server
        finally:
            server.shutdown()
