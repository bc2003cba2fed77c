"""Pages. Lay out first, then draw; no game numbers are computed here.

`templates` and a `theme` make a `look`, with which every page is drawn on the `canvas`. `cards` are
arranged by `layouts`. The other pages are in `basic`, `sheets`, `rulebook`, `report`, `league` and `gift`.
`team_colors` keeps teams apart, `wording` fills their texts, and `workers` draw in other processes.
`redrawn` finds the cards and sheets that differ between two kits.
"""
