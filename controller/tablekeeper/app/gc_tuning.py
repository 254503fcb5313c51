"""Tunes the garbage collector and the thread switching, so that neither holds up a press."""

import gc
import sys
from contextlib import suppress

_USUAL_THRESHOLDS = gc.get_threshold()
_OUT_OF_REACH = 1_000_000

_SWITCH_SECONDS = 0.001
"""The longest that another thread may keep the loop waiting at a time. Python's own is 5 ms."""


def before_imports() -> None:
    """Nearly all that start-up makes stays for good, so older objects are not collected."""
    gc.set_threshold(2000, _OUT_OF_REACH)


def once_started() -> None:
    gc.freeze()  # later collections pass over it, and so are too short to hold up a press
    gc.set_threshold(*_USUAL_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_SECONDS)


def give_back_memory() -> None:
    """glibc keeps what has been freed, such as a long game's undo history, until it is asked."""
    import ctypes

    with suppress(OSError, AttributeError):  # another C library
        getattr(ctypes.cdll, "libc.so.6").malloc_trim(0)
