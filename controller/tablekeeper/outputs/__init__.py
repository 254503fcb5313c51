"""What the table shows and sounds. Each output follows the view, the signals and the events."""
