"""Loads what the daemon loads, a part at a time, and tells the memory after each."""

import os
import sys
from importlib import import_module

PARTS = {
    "Python, msgspec, and asyncio with OpenSSL": ("msgspec", "asyncio"),
    "gpiozero": ("gpiozero.pins.mock",),
    "SQLite and pyserial": ("sqlite3", "serial"),
    "Pillow": ("PIL.ImageDraw",),
    "luma": ("luma.core.interface.serial", "smbus2"),
    "Tablekeeper, with its games and screens": (
        "tablekeeper.cli.main",
        "tablekeeper.cli.commands.run",
        "tablekeeper.games.adigma.screens",
    ),
    "Starlette, uvicorn and the routes (web)": ("tablekeeper.app.web_app",),
}

if __name__ == "__main__":
    for modules in PARTS.values():
        for module in modules:
            import_module(module)
        os.write(sys.stdout.fileno(), b"= loaded\n")
        sys.stdin.readline()
