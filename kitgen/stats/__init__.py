"""People's files, read into checked players, results, teams and subscribers.

`season_files` leads: it reads all of one season's files, which `file_kinds` tells apart, and joins them.
Data passes from `files` (bytes to cells) through `tables` (cells to named columns) to one of four readers:
`players`, `results`, `teams` and `subscribers`. Each writes what it has to say in a `log`, and keeps to
`limits`. `linking` then finds each team under its other names, with the real ones in `franchises`,
and `roster_checks` sees that each team is whole.
"""
