"""The daemon: the one place where the parts are put together."""
