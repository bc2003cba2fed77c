"""From a file's bytes to named columns.

`sheets` and `text` turn a file into rows of cells. `headers` finds each table in a sheet, and `columns` says
what each column means. `cells` reads the values, and `seasons` chooses the rows of one season and stage.
"""
