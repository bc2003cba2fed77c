"""Teams other than they were in their seasons.

`usual` says how each player was used in the games that he played. From that, `rotations` plans a team at full
strength or for the playoffs. `moves` changes a roster, `adjusting` fits its plan to the change, and
`rebounds` its cards. `combining` puts teams from several kits into one.
"""
