"""Plays the printed rules.

`setup` seats teams or a lesson in the state that `engine/` plays on. A `match` runs the engine a turn at a
time, for people to follow. `compiled` runs the same engine fast, for the many games of `bulk`.
`basic` plays the basic game.
"""
