"""Quick results: a final score from three playing cards.

`from_scores` or `from_kit` rates the teams, `chart_fit` makes the chart along the `win_curve`, and `play`
reads it.
"""
