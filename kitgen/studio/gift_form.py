"""What a giver has typed and chosen, and the proof that was made from it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from kitgen.game.errors import InputError
from kitgen.gift import GiftOptions, Proof
from kitgen.render.wording import as_text
from kitgen.stats.files.sheets import Upload
from kitgen.studio.words import SETTINGS


@dataclass
class GiftForm:
    name: str = SETTINGS["gift"]["sample_name"]
    giver: str = ""
    message: str = ""
    team: str = ""
    paper: str = ""
    logo: Upload | None = None
    proof: Proof | None = None
    pictures: list[bytes] = field(default_factory=list)  # of the proof's first pages

    @contextmanager
    def giving(self) -> Iterator[GiftOptions]:
        """The logo and the letter are files for as long as this lasts."""
        with TemporaryDirectory() as temporary:
            logo, letter = Path(temporary, "logo"), Path(temporary, "letter")
            logo.write_bytes(self.logo.content if self.logo else b"")
            letter.write_text(self._letter(), encoding="utf-8")
            try:
                yield GiftOptions(
                    self.giver, logo if self.logo else None, letter if self.message else None, self.team
                )
            except InputError as error:
                name = self.logo.name if self.logo else ""
                raise InputError(*(each.replace(str(logo), name) for each in error.problems)) from error

    def _letter(self) -> str:
        """The message is plain text. With every mark escaped, it is neither Markdown nor a template."""
        paragraphs = [as_text(each.strip()) for each in re.split(r"\n\s*\n", self.message)]
        return "\n\n".join([SETTINGS["gift"]["greeting"], *paragraphs, SETTINGS["gift"]["signature"]])
