"""People's files, read into checked players, results, teams and subscribers.

`inputs` has what a user hands in, and `downloads` fetches a season by its name. `season_files` leads: it
tells one season's files apart, reads them and joins them. Data passes from `tables` (bytes to named
columns) to `players`, `results`, `teams` or `subscribers`, and each writes what it has to say in a `log`.
"""
