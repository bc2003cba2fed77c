"""Play beyond one game.

`quick_ratings` and `quick_chart` give a final score from three cards. A season has a `schedule`, is kept
game by game in `fixtures`, or is played many times over in `replay`. A dynasty's `years` take the careers
out of a kit, put them through the `off_season`, and make the next kit of them. `options` are the user's.
"""
