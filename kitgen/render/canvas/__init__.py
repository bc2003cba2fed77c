"""What every page is drawn with.

`paper`, `color`, `fonts` and `pictures` come first. `text` fits words, `pdf` draws, `tables`, `plots` and
`prose` build on it, and `binding` joins finished PDFs.
"""
