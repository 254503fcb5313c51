"""Loads what the daemon loads, a part at a time, and tells the memory after each."""

import os
import sys
from importlib import import_module

from tablekeeper.app import gc_tuning

PARTS = {
    "Python, msgspec, and asyncio with OpenSSL": ("msgspec", "asyncio"),
    "gpiozero": ("gpiozero.pins.mock",),
    "SQLite and pyserial": ("sqlite3", "serial"),
    "Tablekeeper, with its games": ("tablekeeper.cli.main", "tablekeeper.cli.commands.run"),
    "Pillow": ("PIL.ImageDraw",),
    "luma": ("luma.core.interface.serial", "smbus2"),
    "Tablekeeper's screens": (
        "tablekeeper.outputs.display.compose",
        "tablekeeper.games.adigma.screens",
    ),
    "Starlette, uvicorn and the routes (web)": ("tablekeeper.app.web_app",),
}

if __name__ == "__main__":
    gc_tuning.before_imports()
    for modules in PARTS.values():
        for module in modules:
            import_module(module)
        os.write(sys.stdout.fileno(), b"= loaded\n")
        sys.stdin.readline()
