"""TEMPORARY: stands in for the one estimator."""

from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.model.strength.forecast import Forecast
from kitgen.sim.bulk import Matchup


def average_team(kit: Kit) -> Team:
    teams = sorted((team.original or team for team in kit.teams), key=lambda team: (team.pace, team.name))
    return teams[len(teams) // 2]


def margin(kit: Kit, team: Team, other: Team, at_home: bool = False) -> float:
    own, theirs = Forecast((team, other), kit.bonus).points([Matchup(0, 1, not at_home)])[0]
    return float(own - theirs)


def rating(kit: Kit, team: Team) -> float:
    return round(2 * margin(kit, team, average_team(kit))) / 2


def opening_pair(kit: Kit) -> tuple[Team, Team]:
    home, away, *_ = {team.name: team for team in (*kit.printed_teams, *kit.teams)}.values()
    return home, away
