"""From ratings to game plans. `shares` gives each player his time and touches, and `rotation` places them."""
