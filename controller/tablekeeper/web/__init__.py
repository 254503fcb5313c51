"""The web server, its pages, and who may use them.

`settings` and `phones` are loaded with the daemon. Starlette and uvicorn are loaded only if the web
is on, once the table answers presses.
"""
