"""From a file's bytes to rows of cells.

`sheets` opens any file. It hands workbooks and archives to `workbooks`, and text to `decoding` and then to
`markup` or `delimited`, which also writes CSV.
"""
