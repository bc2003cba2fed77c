"""What every page is drawn with.

`paper`, `color`, `fonts` and `pictures` come first. `text` fits words, and `pdf` draws and binds. A `page`
has a heading and a flow, down which `tables` and `markdown` run.
"""
