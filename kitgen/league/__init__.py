"""Play beyond one game.

`quick` makes a chart that gives a final score at once, a `season` is played by that chart or in full, and a
`dynasty` strings seasons together.
"""
