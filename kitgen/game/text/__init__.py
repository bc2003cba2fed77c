"""Text for and from people.

`naming` finds the team or player that someone means. `words` gives counts and lists as a sentence would, and
`messages` carry the options that they name.
"""
