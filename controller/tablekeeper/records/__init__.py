"""What lasts: people, the games on the shelf, and plays."""
