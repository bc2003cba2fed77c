"""From two teams to the basic game's two pages.

`charts` turns cards into charts. `pages` picks the players and shares out boxes and circles, and `kids` does
so for children. `balance` chooses the circles and head start that give two scores, and `fit` leads.
"""
