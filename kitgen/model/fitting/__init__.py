"""From a whole league to a kit.

`league_type` infers the rules, and `fit` leads. `seasons` adds up each team and says what it should score,
and `refit` applies `corrections` until it does. `deal` makes even teams of a pool of cards.
"""
