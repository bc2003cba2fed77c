"""A gift's own `pages`, and the `drawing` that binds them to the pages that all gifts share."""
