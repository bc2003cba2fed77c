"""Give a kit to the public, to subscribers or to a team's players. Nothing is sent.

`options` holds what the giver chooses, `edition` decides who plays in each gift and what it says, and
`making` writes them. The names in `__init__.pyi` are loaded when they are first used, so that the command
line can read the options without waiting for the printer.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
