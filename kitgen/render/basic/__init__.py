"""The basic game: a page for each team, a sheet for a series, and the same pages for a phone.

`words` holds the rules and all else that is said. `page` draws a team's page around its `players`, with their
charts and boxes. `series` draws the sheet for several games, and `web` writes the playable HTML file.
"""
