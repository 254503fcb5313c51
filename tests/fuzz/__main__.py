"""Runs each target under atheris, in a process of its own, since libFuzzer never returns."""

import argparse
import re
import subprocess
import sys
from importlib import import_module

from tests.fuzz import TESTS, targets

RESULTS = TESTS.parent / "build" / "fuzz"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description="Fuzz the parsers.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(targets()))
    parser.add_argument("--seconds", type=int, default=600, help="for each (default: 600)")
    parser.add_argument("--here", action="store_true", help="run one in this process, aloud")
    arguments = parser.parse_args()
    for name in set(arguments.targets) - set(targets()):
        parser.error(f"there is no target {name}. Use {', '.join(targets())}")
    names = arguments.targets or list(targets())
    if arguments.here:
        fuzz_here(names[0], arguments.seconds)
    failed = [name for name in names if not survives(name, arguments.seconds)]
    return 1 if failed else 0


def survives(name, seconds):
    (RESULTS / name).mkdir(parents=True, exist_ok=True)
    log = RESULTS / name / "log"
    command = [sys.executable, "-m", "tests.fuzz", name, "--here", "--seconds", str(seconds)]
    with log.open("wb") as stream:
        status = subprocess.run(command, stdout=stream, stderr=stream, check=False).returncode
    said = log.read_text(errors="replace")
    done = re.search(r"Done (\d+) runs in (\d+) second", said)
    if status or not done:
        print(*said.splitlines()[-30:], f"{name}: FAILED. See {log.parent}.", sep="\n", flush=True)
        return False
    print(f"{name}: {int(done[1]):,} inputs in {done[2]} s, and no failure.", flush=True)
    return True


def fuzz_here(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["tablekeeper", "tablekeeper_node", "tomllib"]):
        target = import_module(targets()[name])
    folder = RESULTS / name
    (corpus := folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=500", "-max_len=10000"]
    if words := getattr(target, "WORDS", ()):
        spelt = ("".join(f"\\x{byte:02x}" for byte in word) for word in words)
        (folder / "words").write_text("".join(f'"{word}"\n' for word in spelt))
        flags.append(f"-dict={folder / 'words'}")
    atheris.Setup([name, *flags, f"-artifact_prefix={folder}/", str(corpus)], target.fuzz)
    atheris.Fuzz()


if __name__ == "__main__":
    sys.exit(main())
