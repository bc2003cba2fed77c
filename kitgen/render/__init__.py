"""Pages. Lay out first, then draw; the game's numbers come from the model.

An `order` holds the options and lists a kit's pages. A `theme` makes a `look`, with which every page is drawn
on the `canvas`. `cards` are arranged by `layouts`. The other pages are in `basic`, `sheets`, `rulebook`,
`report`, `league` and `gift`. `wording` fills their texts, and `workers` draw in other processes.
"""
