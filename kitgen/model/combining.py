"""One kit of teams from several. No card changes: each plays as it did in its own season."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count

from kitgen.game.errors import InputError
from kitgen.game.kit import Era, Kit
from kitgen.game.naming import words_of
from kitgen.game.team import MOST_PACE, Player, Team
from kitgen.stats.teams import franchises_called, recognize


def combined(picks: Sequence[tuple[Kit, Team]]) -> Kit:
    """Under the first kit's rules, with the teams in the order given."""
    first, eras = picks[0][0], dict[Era, Era]()
    teams: list[Team] = []
    for kit, team in picks:
        if not first.rules.threes and any(player.card.three for player in team.everyone):
            raise InputError(
                f"The first kit's rules hold, and they have no three-point shot, which {team.title} uses. "
                "Name a team with three-point rules first."
            )
        team = _named(_with_eras(kit, team, eras), {n for t in teams for n in (t.name, t.title)})
        # A pace is in bits a stretch, and a stretch is an eighth of the game, however long that is.
        pace = round(team.pace * first.rules.minutes / kit.rules.minutes)
        team = replace(team, pace=min(max(pace, 1), MOST_PACE))
        teams.append(
            replace(team, original=team.original and replace(team.original, name=team.name, pace=team.pace))
        )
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
        era = kit.era_of(player)
        era = replace(era, name="", season=era.season or team.season)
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


def with_franchises(kit: Kit) -> Kit:
    """Real teams get the names and colors that a build gives them, where an older kit lacks them."""
    seasons = {team.season for team in kit.teams if team.season}
    if kit.eras or len(seasons) != 1:
        return kit
    real = recognize([team.title for team in kit.teams], int(seasons.pop()), rules=kit.rules.name)

    def with_name_and_colors(team: Team) -> Team:
        if not (franchise := real.get(team.title)):
            return team
        team = replace(team, full_name=team.full_name or franchise.name)
        return (
            team if team.color else replace(team, color=franchise.color, second_color=franchise.second_color)
        )

    return replace(kit, teams=tuple(map(with_name_and_colors, kit.teams)))


def _named(team: Team, taken: Container[str]) -> Team:
    """Such as "1996 Bulls", and in full "1996 Chicago Bulls". The short name is part of the printed one."""
    title = team.title
    name = team.name if set(words_of(team.name)) <= set(words_of(title)) else title
    name = next((each.nickname for each in franchises_called(title) if each.name == title), name)
    name, title = (
        each if each.startswith(team.season) else f"{team.season} {each}" for each in (name, title)
    )
    mark = _mark([name, title], taken)
    return replace(team, name=name + mark, short_name="", full_name=title + mark if title != name else "")


def _mark(names: Sequence[str], taken: Container[str]) -> str:
    """What must follow the names to set them apart: nothing, or such as " (2)"."""
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    return next(mark for mark in marks if not any(name + mark in taken for name in names))
