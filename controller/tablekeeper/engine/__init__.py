"""The table's state and its modes: the lobby, play, the result and the pause."""
