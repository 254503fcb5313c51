"""One module for each command, with `describe` and `run`."""
