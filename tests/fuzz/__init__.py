"""Fuzzes the parsers: `python -m tests.fuzz [TARGET...]`.

A target is a file `tests/FOLDER/fuzz_NAME.py`. It has `SEEDS`, a list of good inputs as bytes, and
`fuzz(data)`, which must raise nothing. It may list `WORDS` for the fuzzer to splice in.
"""

from pathlib import Path

TESTS = Path(__file__).parent.parent


def targets():
    """Each target's name and module."""
    return {
        path.stem.removeprefix("fuzz_"): f"tests.{path.parent.name}.{path.stem}"
        for path in sorted(TESTS.glob("*/fuzz_*.py"))
    }
