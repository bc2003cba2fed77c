"""A kit against its statistics, and against itself: is it true, sound and fair?

`verdict` leads. `cards` holds each card to its target, `simulator` holds the engine to the cards' exact odds,
and `teams` replays the schedule. `fairness` pairs off the teams and tries a sharp coach's tricks, and `basic`
holds the basic game to the cards and to the full game. What they find is a `report`.
"""
