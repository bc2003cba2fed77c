"""The teams that a fan wants.

`changes` has a call for each change to a roster, whose `arguments` are read as people type them. `saving`
writes a change, tells what it did and takes it back. `combining` makes one kit of teams from several.
"""
