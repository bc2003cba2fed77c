"""The rules, once, as scalar Python.

Nothing here knows of Numba. One game runs this code as it stands, on the dataclasses in `state`;
`sim.compiled` compiles the same functions for many games, on records with the same fields.
So keep to what both can do: integers, loops, and indexing.

The full game is `turn`, `clock` and `coach`. `basic_game` shares its deck and shuffling, in `chance`.
"""
