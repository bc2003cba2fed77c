"""From rows of cells to named columns.

`headers` finds each table in a sheet, and `columns` says what each column means. `cells`, `dates` and
`names` read the values, and `team_columns` a team that has several columns.
"""
