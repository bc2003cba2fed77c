"""From tables to games.

`reader` finds the teams and the dates, after `sides` has joined any rows that give one side each, and
`scores` finds the scores.
"""
