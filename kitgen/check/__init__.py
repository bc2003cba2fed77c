"""A kit against its statistics, and against itself: is it true, sound and fair?

`verdict` leads. `cards` holds each card to its target, `simulator` holds the engine to the cards' exact odds,
and `teams` replays the schedule. `fairness` plays the pairings and tries `tricks`, such as the `best_plan`.
`basic` holds the basic game to the cards and to the full game.
What they find is a `report`, which `answers` puts into words. `compare` sets two kits side by side.
"""
