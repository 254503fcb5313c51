"""The ways in and out: BG Stats, BoardGameGeek, CSV and JSON."""
