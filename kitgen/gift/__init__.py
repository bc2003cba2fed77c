"""Give a kit to subscribers: a PDF for each, and a sheet for a mail merge. Nothing is sent.

`making` reads the list and writes the files, and an `edition` decides what goes into each gift.
"""

from kitgen.gift.edition import GiftOptions
from kitgen.gift.making import Gifts, gift_proof, make_gifts, public_gift
from kitgen.render.gift.drawing import Proof

__all__ = ["GiftOptions", "Gifts", "Proof", "gift_proof", "make_gifts", "public_gift"]
