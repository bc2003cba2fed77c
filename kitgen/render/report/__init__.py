"""report.pdf: the `document`, and the `charts` in it."""
