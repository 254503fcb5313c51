"""How phones reach the table: its address, its port, and its own Wi-Fi."""
