"""Cards and what goes with them, arranged for a printer, a print service or a screen.

A `layout` holds the settings, `files` says what each kind makes, and `faces` draws a card, or one for
children. At home, `sheets` of cards lie on a `grid`, with a `calibration` page for two sides, or a
`team_page` lists them. `services` and `tabletop` make files for others to print or show. A boxed set has a
`cover`, `tuck_box`, `dividers`, `reference` cards and a `booklet`.
"""
