"""From ratings to game plans.

`shares` gives each player his time and touches, `lineups` places the time and `faces` the touches, and
`rotation` makes a plan of them. `shooter` picks who takes the last three.
"""
