"""The local web page: a thin front on the API.

`server` listens, `guards` turns strangers away, and `app` hands a request to one of the `pages`. A page finds
its kit through `state`, keeps what the user typed and made in `saved`, gives long work to `jobs`, and puts
the API's messages into its own `words`.
"""
