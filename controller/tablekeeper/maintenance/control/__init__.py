"""The control socket's messages, and what the daemon does with them."""
