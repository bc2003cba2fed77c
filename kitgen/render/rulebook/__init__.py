"""The rule book.

`document` fills the templates with `facts` and `illustrations`, and `chapters` sets them.
"""
