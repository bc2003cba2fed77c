"""From season totals to a kit, and from a kit to how strong its teams are.

A line is filled into a whole `profile`, and `ratings` makes of that a card's target. `cards` finds the
card, and the `planner` a game plan, whose `lineups` it places. `fitting` leads all of these, and is
steered by the `forecast`.

In a finished kit, `team_strength` rates teams and `worth` players. `regrade` changes one card, `rotations`
plans teams afresh, `roster_moves` changes a roster, and `combining` joins kits. `printed_numbers` works out
what pages print beside the cards, and `meetings` how a game starts. `basic` makes the basic game's pages,
and `guest` puts a reader into a team.
"""
