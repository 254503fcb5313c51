"""What the OLED shows: the drawing toolkit, and the screens that all games share."""
