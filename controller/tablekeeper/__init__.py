"""The referee inside a game table."""

__version__ = "0.2.0"
