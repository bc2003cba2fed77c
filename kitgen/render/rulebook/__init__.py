"""The rule book: the `document`, and the `illustrations` in it."""
