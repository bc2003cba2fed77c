"""The giver's letter: ours, a template of their own, or a message in plain text."""

import re
from collections.abc import Mapping
from pathlib import Path

from kitgen.game.errors import InputError
from kitgen.render.sandbox import LONGEST
from kitgen.render.wording import Wording, as_text

_GREETING = re.compile(r"(dear|hi|hello|hey|greetings|good (morning|evening))\b|.{1,40}[,:]$", re.I)
_LONGEST_SIGNATURE = 40  # characters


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
        (first, *_), (*above, last) = self._lines, self._lines
        giver = str(facts["giver"])
        is_signed = len(last) <= _LONGEST_SIGNATURE + len(giver) and (
            bool(re.search(rf"(?<!\w){re.escape(giver)}\W*$", last, re.I))
            or (
                bool(above)
                and len(last) <= _LONGEST_SIGNATURE
                and not re.search(r"^[-*•\d]+\W |[.!?]$", last)
            )
        )
        greeting = [] if _GREETING.match(first) else [f"Dear {facts['name'] or 'reader'},", ""]
        signature = "" if is_signed or not giver else f"\n\n**{as_text(giver)}**"
        return "\n".join(map(as_text, greeting + self._lines)) + signature
