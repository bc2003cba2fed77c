"""The studio's pages, in the order that a visitor meets them.

Outside any kit: `starting` is the first page, `reading` shows how a file was read and makes it a kit,
`progress` follows long work, and `managing` renames and deletes kits. Within a kit: `cards`, `basic`,
`checking`, `playing`, `printing` and `gifts`, whose files come through `downloads`.
"""
