"""What the table is doing now, as a stack of modes. The topmost has the first say."""
