"""One kit of teams from several. No card changes: each plays as it did in its own season."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count

from kitgen.game.errors import InputError
from kitgen.game.kit import Era, Kit
from kitgen.game.team import MOST_PACE, Player, Team
from kitgen.stats.franchises import franchises_called, recognize

WHITE = "#ffffff"


def combined(picks: Sequence[tuple[Kit, Team]]) -> Kit:
    """Under the first kit's rules, with the teams in the order given."""
    first, eras = picks[0][0], dict[Era, Era]()
    teams: list[Team] = []
    for kit, team in picks:
        if not first.rules.threes and any(player.card.three for player in team.everyone):
            raise InputError(
                f"The first kit's rules hold, and they have no three-point shot, which {team.name} uses. "
                "Name a team with three-point rules first."
            )
        team = _in_its_own_color(team, {each.color for each in teams})
        team = _named(kit, _with_eras(kit, team, eras), {n for t in teams for n in (t.name, t.title)})
        # A pace is in bits a stretch, and a stretch is an eighth of the game, however long that is.
        pace = round(team.pace * first.rules.minutes / kit.rules.minutes)
        team = replace(team, pace=min(max(pace, 1), MOST_PACE))
        teams.append(replace(team, original=team.original and replace(team.original, name=team.name)))
    seasons = sorted({era.season for era in eras.values() if era.season})
    span = "–".join(dict.fromkeys(seasons[:1] + seasons[-1:]))
    return replace(
        first,
        title=f"Teams of {span}" if span else "Combined teams",
        printed=(),
        teams=tuple(teams),
        results=(),
        outsiders=(),
        eras=tuple(eras.values()),
    )


def _with_eras(kit: Kit, team: Team, eras: dict[Era, Era]) -> Team:
    """`eras` gains those of the team's cards, each under a name of its own."""

    def dated(player: Player) -> Player:
        era = replace(kit.era_of(player), name="", season=kit.season_of(team, player))
        if era not in eras:
            name = f"{era.rules.title} {era.season}".strip()
            eras[era] = replace(era, name=name + _mark([name], {each.name for each in eras.values()}))
        return replace(player, era=eras[era].name)

    return replace(
        team,
        players=tuple(map(dated, team.players)),
        sitting=tuple(map(dated, team.sitting)),
        original=team.original and _with_eras(kit, team.original, eras),
    )


def _in_its_own_color(team: Team, taken: Container[str]) -> Team:
    """A club's second team in the box swaps its colors, or else is given one by the theme."""
    if not team.color or team.color not in taken:
        return team
    free = team.second_color not in taken and team.second_color.lower() != WHITE
    return replace(team, color=team.second_color if free else "", second_color=team.color)


def _named(kit: Kit, team: Team, taken: Container[str]) -> Team:
    """Such as "1996 Bulls", and in full "1996 Chicago Bulls"."""
    name, title = team.name, team.title
    if not name.startswith(team.season):
        codes = recognize([each.name for each in kit.teams], int(team.season), rules=kit.rules.name)
        real = [each for each in franchises_called(title) if each.name == title] if team.full_name else []
        if franchise := next(iter(real), None if team.full_name else codes.get(name)):
            name, title = franchise.nickname, franchise.name
        name, title = f"{team.season} {name}", f"{team.season} {title}"
    mark = _mark([name, title], taken)
    return replace(team, name=name + mark, full_name=title + mark if title != name else "")


def _mark(names: Sequence[str], taken: Container[str]) -> str:
    """What must follow the names to set them apart: nothing, or such as " (2)"."""
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    return next(mark for mark in marks if not any(name + mark in taken for name in names))
