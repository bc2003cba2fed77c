"""Find a kit's team from its name as a fan writes it: "Lakers", "toronto", "go owls!"."""

import re
from difflib import get_close_matches

from anyascii import anyascii

from kitgen.game.errors import InputError
from kitgen.game.kit import Kit
from kitgen.game.team import Team
from kitgen.game.text.words import listed
from kitgen.stats.franchises import franchises_called
from kitgen.stats.linking import kit_facts, teams_called

_FILLER = frozenset(("the", "go", "lets", "my", "fan", "team", "basketball"))
_ALIKE = 0.82  # a slip of one letter in a word of six
_SHORTEST_START = 3  # letters, as in "owl"


def _words(name: str) -> list[str]:
    letters = "".join(each for each in name if each.isalnum() or each in " -_/&,")
    words = re.findall("[a-z0-9]+", anyascii(letters).lower())
    kept = [word for word in words if word not in _FILLER] or words
    return ["saint" if word == "st" and not at else word for at, word in enumerate(kept)]


class Favorites:
    def __init__(self, kit: Kit) -> None:
        self._kit, self._facts = kit, kit_facts(kit)
        self._words = {each.name: set(_words(" ".join(each.spellings))) for each in self._facts}

    def meant(self, written: str) -> tuple[list[Team], bool]:
        """Every team that it may mean, and whether that is only a guess at a misspelling."""
        wanted = _words(written)
        names = teams_called(written, self._facts) or teams_called(" ".join(wanted), self._facts)
        if names or not wanted:
            return list(map(self._kit.team, names)), False
        if real := franchises_called(
            " ".join(wanted)
        ):  # never a misspelling, but the kit may have only codes
            codes = {code for each in real for code in each.other_names}
            return [team for team in self._kit.teams if team.title in codes], False
        exact = [team for team in self._kit.teams if self._words[team.name].issuperset(wanted)]
        near = (
            team
            for team in self._kit.teams
            if all(_resembles(word, self._words[team.name]) for word in wanted)
        )
        return exact or list(near), not exact

    def team(self, written: str) -> Team:
        """For the giver's own choices, which are never guessed."""
        teams, guessed = self.meant(written)
        if guessed or not teams:
            return self._kit.team(written)
        if len(teams) > 1:
            raise InputError(f'"{written}" could be {listed([team.title for team in teams])}. Name one.')
        return teams[0]


def _resembles(word: str, known: set[str]) -> bool:
    starts = len(word) >= _SHORTEST_START and any(each.startswith(word) for each in known)
    return starts or bool(get_close_matches(word, known, 1, _ALIKE))
