"""The local web page: a thin front on the API.

`app` listens, turns strangers away, and hands a request to one of the `pages`. A page gives long work to
`jobs`, and puts the API's messages into its own `words`. So that a reload or a restart loses nothing, what
the user types is kept in `forms`, and what is made is recorded in the kits' `folders`.
"""
