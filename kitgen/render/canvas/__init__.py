"""What every page is drawn with.

`paper`, `color`, `fonts` and `pictures` come first. `text` fits words, and `pdf` draws. The `heading`,
`tables`, `plots` and `prose` build on it, and `binding` joins finished PDFs.
"""
