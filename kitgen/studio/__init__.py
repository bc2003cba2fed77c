"""The local web page: a thin front on the API.

`server` listens, `guards` turns strangers away, and `app` puts the pages together. A visitor goes from
`starting` (with the `uploads` that await a build) to a kit's `cards`, `checking`, `playing`, `printing` and
`gifts` (with its `gift_form`). All of those use `state` for what is held in memory, `kit_folders` for
paths, `jobs` for long work, and `words` for labels and messages.
"""
