"""From tables to games. `reader` leads, and `sides` finds each game's two teams and their scores."""
