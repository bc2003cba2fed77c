"""The giver's letter: ours, a template of their own, or a message in plain text."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.render.wording import LONGEST, Wording, as_text

_GREETING = re.compile(r"(dear|hi|hello|hey|greetings|good (morning|evening))\b|.{1,40}[,:]$", re.I)
_POSTSCRIPT = re.compile(r"\(?(p\.? ?)+s\b", re.I)
# As templates and newsletter services write them: {{ name }}, {name}, *|FNAME|*, [First name], %NAME%.
_PLACEHOLDER = re.compile(r"\{[{%].{1,60}?[}%]\}|\*\|\w+\|\*|[{\[<%][\w $]{0,20}name[}\]>%]", re.I)
_LONGEST_SIGNATURE = 60  # characters in a line
_MOST_CLOSING_LINES = 5


class Letter:
    def __init__(self, template: Path, message: str) -> None:
        """A message takes the template's place."""
        if len(message) > LONGEST:
            raise InputError(f"The letter has {len(message):,} characters. Shorten it to {LONGEST:,}.")
        self._wording, self._lines = (
            Wording(template),
            [line.strip() for line in message.strip().splitlines()],
        )

    def markdown(self, facts: Mapping[str, object]) -> str:
        """A message gets a greeting and a signature only where it has none."""
        if not self._lines:
            return self._wording.fill(facts)
        lines, giver = self._lines, str(facts["giver"])
        end = next((at for at, line in enumerate(lines) if at and _POSTSCRIPT.match(line)), len(lines))
        greeting = [] if _GREETING.match(lines[0]) else [f"Dear {facts['name'] or 'reader'},", ""]
        if not giver or _is_signed(list(filter(None, lines[:end])), giver):
            return "\n".join(map(as_text, greeting + lines))
        body, postscript = ("\n".join(map(as_text, part)) for part in (greeting + lines[:end], lines[end:]))
        return "\n\n".join(filter(None, (body.rstrip(), f"**{as_text(giver)}**", postscript)))

    def doubts(self) -> list[str]:
        if not (found := _PLACEHOLDER.search("\n".join(self._lines))):
            return []
        return [
            f'The message prints just as it is typed, so everyone will read "{found[0]}". Take that out. '
            "If you leave out the greeting, each person is greeted by name."
        ]


def _is_signed(lines: Sequence[str], giver: str) -> bool:
    """By the giver's name, by short lines under a farewell like "Yours,", or by a last line like a name."""
    last, named = lines[-1], rf"(?<!\w){re.escape(giver)}\W*$"
    if len(last) <= _LONGEST_SIGNATURE + len(giver) and re.search(named, last, re.I):
        return True
    closing = list(takewhile(lambda line: len(line) <= _LONGEST_SIGNATURE, reversed(lines[1:])))
    if any(line.endswith(",") for line in closing[1:_MOST_CLOSING_LINES]):
        return True
    return bool(closing) and not re.search(r"^[-*•\d]+\W |[.!?,]$", last)
