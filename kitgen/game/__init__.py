"""The vocabulary of the game. It has no input or output.

Statistics arrive as a player's `line` and as `records` of teams and games. They become a `card`, which gives
a meaning to each playing card in the `deck` and has exact odds. Cards and a game plan make a `team`, and
teams and their `rules` make a `kit`, whose `soundness` is checked here. `figures` are the numbers that follow
from a kit. `lessons` are the four simple games, `basic` the basic game's pages, a `meeting` two teams and
their terms, and `league` the values of play beyond one game. Every package uses `errors`, `progress`,
`options`, `messages`, `naming` and `words`.
"""
