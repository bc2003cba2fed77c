"""From ratings to cards.

`ladders` searches for each player's best few, given the league's `fouls`, and `rounding` chooses among them
by team. `claims` is defense, and `value` a card's worth. `regrade` and `guest` fit one card in a finished
kit, and `shifts` moves the part of a card that one grade names.
"""
