"""Cards and what goes with them, arranged for a printer, a print service or a screen.

A `layout` holds the settings, and `files` says what each kind makes. At home there are `sheets` of cards, or
a `team_table` that lists them. `services` print or show them elsewhere. A boxed set has a `tuck_box` and a
`booklet`.
"""
