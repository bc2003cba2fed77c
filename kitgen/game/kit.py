"""A kit: all that is printed, simulated and checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kitgen.game.naming import all_meant, meant
from kitgen.game.records import Game
from kitgen.game.rules import Baseline, Bonus, Rules
from kitgen.game.team import Player, Team


@dataclass(frozen=True)
class Era:
    """The season that a card was fitted to, and is checked against."""

    name: str
    rules: Rules
    baseline: Baseline
    bonus: Bonus
    season: str = ""  # the year in which it ended
    level: float = 0.0  # as a kit's


@dataclass(frozen=True, kw_only=True)
class Kit:
    title: str = ""
    credit: str = ""  # where the statistics came from, for the pages to print
    paper: str = "letter"
    printed: tuple[str, ...] = ()  # the teams that are printed unless others are asked for; empty is all
    rules: Rules
    baseline: Baseline
    bonus: Bonus
    teams: tuple[Team, ...]
    results: tuple[Game, ...] = ()
    outsiders: tuple[str, ...] = ()  # opponents in the results who never had players here
    eras: tuple[Era, ...] = ()  # the seasons of a kit that was combined from others
    level: float = 0.0  # points a game by which its teams, as built, beat a team of its baseline players

    def team(self, name: str) -> Team:
        """Find a team by its name or full name, or by words that only one has, such as its nickname."""
        return self.teams[meant(name, self._team_names, "The kit", "team")]

    def teams_called(self, name: str) -> list[Team]:
        """List every team that `team` might take the name for."""
        return [self.teams[at] for at in all_meant(name, self._team_names)]

    @property
    def _team_names(self) -> list[tuple[str, ...]]:
        return [(each.name, *each.other_names, each.title) for each in self.teams]

    @property
    def printed_teams(self) -> tuple[Team, ...]:
        return tuple(self.team(name) for name in self.printed) or self.teams

    def era_of(self, player: Player) -> Era:
        """The kit's own season, unless his card came from another kit."""
        for era in self.eras:
            if era.name == player.era:
                return era
        return Era(self.title, self.rules, self.baseline, self.bonus, level=self.level)

    def season_of(self, team: Team, player: Player) -> str:
        """The year of his card, which is not his team's if he came from another season."""
        return (self.era_of(player).season or team.season) if player.season is None else player.season

    def is_stand_in(self, team: Team) -> bool:
        """Whether the team was made up only to give real ones an opponent."""
        return team.generated and not all(each.generated for each in self.teams)

    def players(self) -> Iterator[tuple[Team, Player]]:
        return ((team, player) for team in self.teams for player in team.players)

    def with_team(self, team: Team) -> "Kit":
        """The same kit, with this team in place of its namesake."""
        return replace(self, teams=tuple(team if each.name == team.name else each for each in self.teams))


def kit_title(kit: Kit) -> str:
    """A title that is only a season gets the league's name before it. A blank one is its teams' season."""
    if any(map(str.isalpha, kit.title)):
        return kit.title
    seasons = {team.season for team in kit.teams if not team.generated}
    return f"{kit.rules.title} {kit.title or (seasons.pop() if len(seasons) == 1 else '')}".strip()


def whereabouts(before: Sequence[Team], after: Sequence[Team]) -> dict[tuple[str, str], tuple[str, str]]:
    """Follow each player through one roster change, by his team's name and his own.

    He stayed, was traded or was renamed. One who was removed is left out.
    """
    old, new = (
        {(t.name, each.name): each for t in teams for each in t.everyone} for teams in (before, after)
    )
    arrivals = [place for place in new if place not in old]
    found = {}
    for (team, name), player in old.items():
        stayed = [(team, name)] if (team, name) in new else []
        traded = [place for place in arrivals if place[1] == name]
        renamed = [place for place in arrivals if place[0] == team and new[place].card == player.card]
        if places := stayed or traded or renamed:
            found[team, name] = places[0]
    return found
