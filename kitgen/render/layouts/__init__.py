"""Cards and what goes with them, arranged for a printer, a print service or a screen.

A `layout` holds the settings. At home there are `sheets` of cards, or a `team_table` that lists them.
`services` print or show them elsewhere, and a `box` makes them a boxed set.
"""
