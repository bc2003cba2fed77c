"""From rows of cells to named columns.

`headers` finds each table in a sheet, and `columns` says what each column means. `cells` reads the values,
and `seasons` chooses the rows of one season and stage.
"""
