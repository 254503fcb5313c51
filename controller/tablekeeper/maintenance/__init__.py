"""Looking after the table: setting it up, checking it, and shutting it down."""
