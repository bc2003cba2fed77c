"""The calls that a Python user, the command line and the studio share, and the `values` that they return.

`reading` looks at people's files, and `fitting` makes a kit of them. `building` and `balancing` write its
folder. A kit then goes to `checking`, `comparing`, `editing`, `roster_changes`, `printing` and `playing`,
to the `basic` game, or on to `leagues` and a `dynasty`. `artwork` keeps its photos and logos.

`__init__.pyi` is the one list of what is exported. Each name is loaded when it is first used, so that
checking a kit does not wait for pandas or the printer.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
