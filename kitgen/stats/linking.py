"""One team under several names: the players file's, the results', a teams file's and the real one."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields, replace

from kitgen.game.kit import Kit
from kitgen.game.records import Game, TeamFacts
from kitgen.stats.franchises import Franchise, franchises_called
from kitgen.stats.log import some
from kitgen.stats.tables.columns import key

NEAR_NAME = 0.85
SHORT_NAME = 4  # letters: in an abbreviation, one letter's difference is near


def real_facts(real: Mapping[str, Franchise]) -> list[TeamFacts]:
    return [
        TeamFacts(team, each.name, each.color, second_color=each.second_color, other_names=each.spellings)
        for team, each in real.items()
    ]


def link_facts(listed: Sequence[TeamFacts], teams: Sequence[TeamFacts]) -> list[TeamFacts]:
    """Each row of a teams file, under the name of the team that it is about, if there is one."""
    names, owners = {team.name for team in teams}, _owners(teams)
    linked = []
    for facts in listed:
        found = [name for name in facts.spellings if name in names]
        found += [owners[key(name)] for name in facts.spellings if key(name) in owners]
        linked.append(replace(facts, name=found[0], other_names=facts.spellings) if found else facts)
    return linked


def merge_facts(teams: Collection[str], facts: Iterable[TeamFacts]) -> list[TeamFacts]:
    """All that is known of each team. What comes earlier overrides what comes later."""
    known = {team: TeamFacts(team) for team in teams}
    for each in facts:
        if each.name in known:
            known[each.name] = _filled(known[each.name], each)
    return list(known.values())


def _filled(own: TeamFacts, more: TeamFacts) -> TeamFacts:
    """Two colors go together, so a second is never borrowed for another's first."""
    merged = {each.name: getattr(own, each.name) or getattr(more, each.name) for each in fields(own)}
    second = own.second_color or (more.second_color if own.color in ("", more.color) else "")
    names = tuple(dict.fromkeys(own.other_names + more.spellings))
    return replace(TeamFacts(**merged), second_color=second, other_names=names)


def _owners(teams: Iterable[TeamFacts]) -> dict[str, str]:
    """Each spelling that only one team has, and that team."""
    claims = defaultdict(set)
    for facts in teams:
        for spelling in facts.spellings:
            claims[key(spelling)].add(facts.name)
    return {spelling: owners.pop() for spelling, owners in claims.items() if spelling and len(owners) == 1}


def link_games(games: Sequence[Game], teams: Sequence[TeamFacts]) -> list[Game]:
    """With each team under its own name. Two names in the games are never made one team."""
    mentioned = {name for game in games for name in (game.home, game.away)}
    owners = _owners(teams)
    names = {team.name for team in teams}
    own = {name: name if name in names else owners.get(key(name), name) for name in mentioned}
    uses = Counter(own.values())
    own = {name: team for name, team in own.items() if uses[team] == 1}
    return [replace(g, home=own.get(g.home, g.home), away=own.get(g.away, g.away)) for g in games]


def kit_facts(kit: Kit) -> list[TeamFacts]:
    """A kit's teams, each real one with its nickname, place and codes."""
    teams = []
    for team in kit.teams:
        title = team.title.removeprefix(f"{team.season} ")
        real = [name for each in franchises_called(title) if each.name == title for name in each.spellings]
        teams.append(TeamFacts(team.name, team.full_name, other_names=tuple(real)))
    return teams


def in_kit(games: Sequence[Game], kit: Kit) -> list[Game]:
    """A schedule may call a kit's teams by their full names, or by another site's codes."""
    return link_games(games, kit_facts(kit))


def teams_called(name: str, teams: Sequence[TeamFacts]) -> list[str]:
    """The teams that someone may mean: by a whole name, or else by the words that begin or end one.

    >>> teams = [TeamFacts("RIV", "River City Owls"), TeamFacts("River Falls")]
    >>> teams_called("the owls", teams), teams_called("river", teams)
    (['RIV'], ['RIV', 'River Falls'])
    """
    wanted = {key(name), key(name.casefold().strip().removeprefix("the "))} - {""}
    return (
        [team.name for team in teams if team.name == name]
        or [team.name for team in teams if wanted & {key(team.name), key(team.full_name)}]
        or [team.name for team in teams if wanted & set(map(key, team.spellings))]
        or [team.name for team in teams if wanted & _ends(team.full_name or team.name)]
    )


def _ends(name: str) -> set[str]:
    words = name.split()
    return {key("".join(part)) for at in range(len(words)) for part in (words[:at], words[at:])}


def strangers(mentioned: Iterable[str], teams: Sequence[str], file: str) -> list[str]:
    """Notes on the names in a file that are no team's. A name that nearly matches is never merged."""
    counts = Counter(mentioned)
    unknown = [name for name in counts if name not in teams]
    # In the results of a far wider league, a team that is there under its own name is not misspelled.
    wider = len(unknown) > 2 * len(teams)
    known = {team.casefold(): team for team in teams if not (wider and team in counts)}
    notes = []
    for name in unknown:
        cutoff = NEAR_NAME if len(name) > SHORT_NAME else 0.65
        if near := difflib.get_close_matches(name.casefold(), known, n=1, cutoff=cutoff):
            notes.append(
                f'{file} names "{name}", which is not a team here, though "{known[near[0]]}" is. '
                "They were kept apart. If they are one team, spell them alike."
            )
    if unknown:
        notes.append(f"{file} names teams with no players here ({some(unknown)}).")
    if absent := [team for team in teams if team not in counts]:
        notes.append(f"{file} never names some of the teams ({some(absent)}). Check their spelling.")
    return notes
