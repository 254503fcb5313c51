"""`tablekeeper run` for a real table, with its own arguments, on the parts in `parts`."""

import sys

from benchmarks.subjects import parts
from tablekeeper.cli.main import main

if __name__ == "__main__":
    parts.fit()
    sys.exit(main(["run", *sys.argv[1:]]))
