"""Tunes the garbage collector and the thread switching, so that neither holds up a press."""

import gc
import sys
from contextlib import suppress

_SWITCH_SECONDS = 0.001
"""The longest that another thread may keep the loop waiting at a time. Python's own is 5 ms."""


def before_imports() -> None:
    """Nearly all that start-up makes stays for good, so looking for garbage would waste time."""
    gc.disable()


def once_started() -> None:
    gc.freeze()  # later collections pass over it, and so are too short to hold up a press
    gc.enable()
    sys.setswitchinterval(_SWITCH_SECONDS)


def give_back_memory() -> None:
    """glibc keeps what has been freed, such as a long game's undo history, until it is asked."""
    import ctypes

    with suppress(OSError, AttributeError):  # another C library
        getattr(ctypes.cdll, "libc.so.6").malloc_trim(0)
