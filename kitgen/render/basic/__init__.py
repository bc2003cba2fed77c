"""The basic game: a page for each coach, and the same pages for a phone.

`words` holds the rules and all else that is said, and `chart` cuts a chart into suits and runs. `page` draws
what every page has, around the `scorebook` of players or the `kids` cards, each with a `portrait`.
`web` writes the playable HTML file.
"""
