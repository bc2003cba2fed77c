"""Give a kit to the public, to subscribers or to a team's players. Nothing is sent.

`edition` decides who plays in each gift and what it says, and `making` writes them. Its calls are loaded
when they are first used, so that the command line can read the options without waiting for the printer.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import lazy_loader

from kitgen.game.errors import InputError
from kitgen.game.messages import option
from kitgen.game.options import setting
from kitgen.render.order import LookOptions
from kitgen.stats.inputs import ListOptions

if TYPE_CHECKING:
    from kitgen.gift.making import Gifts, gift_proof, make_gifts, public_gift, roster_gifts

__all__ = ["GiftOptions", "Gifts", "gift_proof", "make_gifts", "public_gift", "roster_gifts"]
__getattr__, __dir__, _ = lazy_loader.attach(__name__, submod_attrs={"making": __all__[1:]})


@dataclass(frozen=True)
class GiftOptions(LookOptions, ListOptions):
    """Whom the gifts are for, what they hold and how they look. Each call also takes these as keywords."""

    giver: str = setting(
        "", "Your name, for the cover and the letter.", flag="--from --giver", metavar="NAME"
    )
    logo: str | Path | None = setting(None, "Your logo, for the cover and the pages.", metavar="FILE")
    letter: str | Path | None = setting(
        None, "A letter in Markdown, with {{ name }} and more.", metavar="FILE"
    )
    team: str = setting("", "For whoever has no favorite. The default is the kit's first.", metavar="TEAM")
    opponent: str = setting("", "One opponent for all, in place of the nearest in strength.", metavar="TEAM")
    lessons: bool = setting(False, "Add the full game's four lessons and their sheets.")
    basic: bool = setting(False, "Three pages: the letter, and the basic game. Start here.")
    web: bool = setting(False, "Add a page that plays on a phone.")
    kids: bool | None = setting(
        None, "A short, even game with no grades, as a youth --roster gets anyway.", flag="--kids/--no-kids"
    )
    title: str = setting("", "Your own name for the game.", metavar="TEXT")
    color: str = setting("", 'Your color, such as "#0b6b4f" or teal.', metavar="COLOR")
    message: str = setting("", "A letter in plain text, in place of ours.", metavar="TEXT")
    greeting: str = setting("Dear {first_name},", 'The letter\'s first line, or "" for none.', metavar="TEXT")
    signature: str = setting("{giver}", 'The letter\'s last line, or "" for none.', metavar="TEXT")
    public: bool = setting(False, "Make one edition for everybody, which needs no list.")
    roster: str | None = setting(None, "A gift for each player of this team, with no list.", metavar="TEAM")
    dry_run: bool = setting(False, "List the problems, and make no gifts.")
    force: bool = setting(False, "Replace edited files and files that are not kitgen's.")

    def __post_init__(self) -> None:
        if self.lessons and not self.full_game:
            raise InputError(
                option("lessons") + " teaches the full game, which these gifts do not hold. Leave it out."
            )
        if self.roster is not None and not self.roster.strip():
            raise InputError(option("roster") + " is blank. Name the team whose players get the gifts.")

    @property
    def full_game(self) -> bool:
        """Whether the full game follows the basic one."""
        return not (self.basic or self.kids)
