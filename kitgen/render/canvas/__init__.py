"""What every page is drawn with.

`paper`, `color` and `pictures` come first. `text` sets words, and `pdf` draws and binds. A `page`
has a heading and a flow, down which `tables` and `markdown` run.
"""
