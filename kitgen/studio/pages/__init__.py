"""The studio's pages, in the order that a visitor meets them.

Outside any kit: `starting` is the first page, `reading` shows how a file was read and makes it a kit,
`progress` follows long work, `managing` renames and deletes kits, and `combining` makes one of several.
Within a kit: `cards`, `basic`, `roster` (with its `pictures`), `checking`, `playing`, `printing` and `gifts`,
whose files come through `downloads`.
"""
