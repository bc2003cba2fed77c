"""Give a kit to subscribers or to a team's players: a PDF for each. Nothing is sent.

`favorites` finds the team that a fan names, `casting` decides who plays, and `letter` what is said. An
`edition` puts those together for each gift, a `print_run` writes many, and `mail_merge` lists them for a mail
tool. `making` holds the calls.
"""

from kitgen.gift.edition import GiftOptions
from kitgen.gift.making import Gifts, gift_proof, make_gifts, public_gift, roster_gifts
from kitgen.render.gift.drawing import Proof

__all__ = ["GiftOptions", "Gifts", "Proof", "gift_proof", "make_gifts", "public_gift", "roster_gifts"]
