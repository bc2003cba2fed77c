"""What the table needs to know about each team to hold an off-season without a computer."""

from dataclasses import dataclass

from kitgen.game.kit import Kit
from kitgen.game.leagues.dynasty import Dynasty
from kitgen.game.team import Team
from kitgen.league.dynasty.careers import Member, members
from kitgen.league.dynasty.off_season_rules import OffSeasonRules
from kitgen.model.rosters.moves import everyone_back


@dataclass(frozen=True)
class Ledger:
    team: Team
    rows: tuple[tuple[Member, int], ...]  # the players in its plan, most touches first, each with his talent


def ledgers(kit: Kit, dynasty: Dynasty, rules: OffSeasonRules) -> list[Ledger]:
    kit = everyone_back(kit)
    playing = [member for member in members(kit, dynasty.careers, rules.years) if member.stretches]
    playing.sort(key=lambda member: (-member.touches, -member.stretches))
    return [
        Ledger(
            team,
            tuple((each, rules.talent(each, kit.bonus)) for each in playing if each.career.team == team.name),
        )
        for team in kit.printed_teams
    ]
