"""From the drivers' readings to seats, things and places, and which devices are working."""
