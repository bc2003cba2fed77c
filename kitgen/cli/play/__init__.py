"""The `commands` that play games, with the `interactive` game and the `scoreboard` that shows one.

`basic` does both for the basic game.
"""
