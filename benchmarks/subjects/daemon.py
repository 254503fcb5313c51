"""`tablekeeper run` for a real table, with its own arguments, on the parts in `parts`."""

import sys

from tablekeeper.app import gc_tuning
from tablekeeper.cli.main import main

if __name__ == "__main__":
    gc_tuning.before_imports()  # `main` would, but fitting the parts imports the daemon
    from benchmarks.subjects import parts

    parts.fit()
    sys.exit(main(["run", *sys.argv[1:]]))
