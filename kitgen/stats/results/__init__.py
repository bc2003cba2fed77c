"""From tables to games. `reader` finds the teams and the dates, and `scores` the scores."""
