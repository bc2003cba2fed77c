"""From tables to games.

`reader` finds the teams and the dates, after `sides` has joined any rows that give one side each.
`scores` finds the scores, and `real_games` drops the rows that are no games.
"""
