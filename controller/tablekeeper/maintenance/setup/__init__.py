"""Set-up: which node sits where, which sticker is on what, and which sensor is where."""
