"""What the studio keeps on disk, so that a reload or a restart loses nothing.

`files` reads and writes it all, within the folders that `kit_folders` gives. What a user types or uploads is
in `forms`, `pending` (statistics that are not yet a kit) and `artwork`. What came of it is in `records` (of
printouts and gifts) and `last_check`, and `contents` tells whether the kit has changed since.
"""
