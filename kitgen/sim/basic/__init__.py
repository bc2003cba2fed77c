"""Plays the basic game's printed pages: `setup` lays them on the table, for a `match` or for `bulk` play."""
