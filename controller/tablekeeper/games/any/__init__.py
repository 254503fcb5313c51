"""Any game: a turn clock, dice and a score sheet for whatever is on the table."""
