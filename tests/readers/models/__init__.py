"""Readers, serial lines and the kernel's input devices. They share no code with the drivers."""
