"""Pages. Lay out first, then draw; the game's numbers come from the model.

An `order` holds the options and lists a kit's pages. A `theme` makes a `look`, with which every page is drawn
on the `canvas`. `cards` are arranged by `layouts`. Each other kind of page has a module that is named
for it. `wording` fills their texts, and `workers` draw in other processes.
"""
