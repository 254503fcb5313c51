"""Reads and writes that fail, underneath the real SQLite, through its own hook for system calls."""

import _sqlite3
import ctypes
import errno
import os
from contextlib import contextmanager
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_size_t, c_ssize_t, c_void_p
from pathlib import Path
from unittest.mock import patch

CALLS = {"read": (b"pread64", b"pread"), "write": (b"pwrite64", b"pwrite")}
Transfer = CFUNCTYPE(c_ssize_t, c_int, c_void_p, c_size_t, c_int64, use_errno=True)


class Vfs(ctypes.Structure):
    """`sqlite3_vfs`, as `sqlite3.h` has it."""

    _fields_ = (
        ("numbers", c_int * 3),
        ("pointers", c_void_p * 16),
        ("set_call", CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)),
        ("get_call", CFUNCTYPE(c_void_p, c_void_p, c_char_p)),
    )


class Failures:
    """After `spared` calls on files whose paths start with `path`, the next `count` fail."""

    def __init__(self, path, spared, count, code):
        self.path, self.spared, self.count, self.code = str(path), spared, count, code
        self.calls = self.failed = 0

    def strikes(self, file):
        file = Path(f"/proc/self/fd/{file}").readlink() if isinstance(file, int) else file
        if not str(file).startswith(self.path):
            return False
        self.calls += 1
        fails = self.spared < self.calls <= self.spared + self.count
        self.failed += fails
        return fails

    def around(self, real):
        """For the few reads and syncs that Python does itself."""

        def call(file, *arguments, **options):
            if self.strikes(file):
                raise OSError(self.code, os.strerror(self.code), str(file))
            return real(file, *arguments, **options)

        return call


@contextmanager
def failing(kind, path, spared=0, count=1, code=errno.EIO):
    find = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
    find.restype = POINTER(Vfs)
    vfs, failures = find(None), Failures(path, spared, count, code)
    name = next(name for name in CALLS[kind] if vfs.contents.get_call(vfs, name))
    real = Transfer(vfs.contents.get_call(vfs, name))

    @Transfer
    def transfer(handle, *arguments):
        if failures.strikes(handle):
            ctypes.set_errno(code)
            return -1
        return real(handle, *arguments)

    owner, pythons = (Path, "open") if kind == "read" else (os, "fsync")
    vfs.contents.set_call(vfs, name, ctypes.cast(transfer, c_void_p))
    try:
        with patch.object(owner, pythons, failures.around(getattr(owner, pythons))):
            yield failures
    finally:
        vfs.contents.set_call(vfs, name, None)
