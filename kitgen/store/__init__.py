"""Our own files.

`kit_file`, `league_file` and `rules_file` read and write the game's values by their `schema`, and `bundled`
finds those that come with kitgen. An output `folder` is written under a lock, in `atomic` steps.
`kit_folder` decides whether a kit may be replaced, and its `history` keeps what can be undone.
"""
