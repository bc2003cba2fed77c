"""From a team to its page for the basic game.

`charts` turns cards into charts, and works out what a page scores. `pages` fits each page to the full game.
"""
