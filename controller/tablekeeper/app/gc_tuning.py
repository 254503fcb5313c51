"""Makes the daemon's process start sooner, stay smaller and answer faster on a small Pi.

Several libraries load an optional part if they can, and work without it. Those that the daemon
never uses are hidden from them. Parts that they insist on are put off until they are called.
"""

import gc
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

#: Compression, fast pickles and UUIDs, and FreeType: the display's letters are bitmaps.
_NEVER_USED = ("bz2", "lzma", "_pickle", "_uuid", "PIL._imagingft")

#: The web server does import these, so they are hidden from one module each.
_UNUSED_BY = {"asyncio": "ssl", "msgspec": "typing_extensions"}

#: The name that is imported, the module behind it, and the functions that are taken from it.
_PUT_OFF = (
    ("importlib_metadata", "importlib.metadata", ("entry_points",)),  # gpiozero's, for plug-ins
    ("cbor2", "cbor2", ()),  # luma's, for the fonts of character displays
)

_USUAL_THRESHOLDS = gc.get_threshold()
_OUT_OF_REACH = 1_000_000

_SWITCH_SECONDS = 0.001
"""The longest that another thread may keep the loop waiting at a time. Python's own is 5 ms."""


def before_imports() -> None:
    gc.set_threshold(2000, _OUT_OF_REACH)  # what outlives one collection here stays for good
    for part in _NEVER_USED:
        _hide(part)
    if find_spec("_sha1"):  # unless this Python has no digests but OpenSSL's
        _hide("_hashlib")
    for module, part in _UNUSED_BY.items():
        if _hide(part):
            import_module(module)
            del sys.modules[part]
    for name, real, functions in _PUT_OFF:
        sys.modules.setdefault(name, _StandIn(name, real, functions))


def once_started() -> None:
    gc.freeze()  # later collections pass over it, and so are too short to hold up a press
    gc.set_threshold(*_USUAL_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_SECONDS)


def give_back_memory() -> None:
    """glibc keeps what has been freed, such as a long game's undo history, until it is asked."""
    import ctypes

    with suppress(OSError, AttributeError):  # another C library
        getattr(ctypes.cdll, "libc.so.6").malloc_trim(0)


def _hide(module: str) -> bool:
    """None in `sys.modules` is Python's way of saying that a module is not installed."""
    return sys.modules.setdefault(module, None) is None  # type: ignore[arg-type]


class _StandIn(ModuleType):
    """Loads the real module when one of `functions` is called, or any other name is looked up.

    `importlib.util.LazyLoader` would load it at the first `import` statement.
    """

    def __init__(self, name: str, real: str, functions: tuple[str, ...]) -> None:
        super().__init__(name)
        self._real = real
        for function in functions:
            setattr(self, function, partial(self._call, function))

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):  # the import system's own questions
            raise AttributeError(name)
        return getattr(self._load(), name)

    def _call(self, function: str, /, *arguments: object, **options: object) -> object:
        return getattr(self._load(), function)(*arguments, **options)

    def _load(self) -> ModuleType:
        if sys.modules.get(self._real) is self:
            del sys.modules[self._real]
        return import_module(self._real)
