"""A gift's `cover`, the `pages` that lead on to the full game, and the `drawing` that binds them all."""
