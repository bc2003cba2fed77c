"""The studio's pages, in the order that a visitor meets them.

Outside any kit, `starting` takes statistics and shows how they were read, and `kits` makes, combines and
deletes kits. Within a kit come `cards` (with the check), `pairings` (both games), `roster`, `printing` (with
all downloads) and `gifts`.
"""
