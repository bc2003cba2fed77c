"""From a whole league to a kit.

`fit` leads. `seasons` adds up each team and says what it should score, and `refit` plays and applies
`corrections` until it does. `deal` makes even teams of a pool of cards.
"""
