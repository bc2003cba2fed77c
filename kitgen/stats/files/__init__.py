"""From a file's bytes to rows of cells. `sheets` opens any file, and hands those of text to `text`."""
