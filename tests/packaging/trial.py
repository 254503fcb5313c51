"""`make test-install`. These need the package index, so `make test` leaves them out."""

import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request

import pytest

from tests.programs import ROOT, need

#: Raspberry Pi OS Bookworm has Python 3.11 and glibc 2.36; Trixie has 3.13 and 2.41.
SYSTEMS = {"3.11": 36, "3.13": 41}


def run(*argv, cwd):
    done = subprocess.run(argv, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built_wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    need("git")
    return f"git+{ROOT.as_uri()}"


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as page:
        return page.read().decode()


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_works_outside_the_checkout(source, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path), cwd=tmp_path)
    command = tmp_path / "venv/bin/tablekeeper"

    shutil.copy(ROOT / "tests/games/adigma-evening.txt", tmp_path)
    run(command, "play", "adigma-evening.txt", cwd=tmp_path)
    run(command, "print", "--output", "kit.pdf", cwd=tmp_path)
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")

    argv = [command, "run", "--virtual", "--port", "0", "--data", "data"]
    with subprocess.Popen(argv, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            url = re.search(r"http://[^\s/]+", daemon.stdout.readline())[0]
            assert '"lobby"' in fetch(f"{url}/api/report")
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', fetch(url))
            assert files
            assert all(fetch(url + path) for path in files)
        finally:
            daemon.terminate()


PIG = """
keys 1 5
press 1
press 2
name 2 Zoë
keys 2 #
chance 6
press 2
power-cut
expect paused true
press menu
chance 5
press roll
keys 2 #
expect winners [2]
"""


def test_a_game_from_another_package_is_played_and_removed_and_leaves_its_history(tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    pip, command = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/tablekeeper"
    shutil.copytree(ROOT / "examples/pig", tmp_path / "pig")
    run(pip, "install", "--quiet", built_wheel(tmp_path), "./pig", cwd=tmp_path)
    (tmp_path / "short.toml").write_text("[pig]\ntarget = 10\n")
    (tmp_path / "pig.txt").write_text(PIG)
    run(command, "play", "pig.txt", "--config", "short.toml", "--data", "data", cwd=tmp_path)
    run(command, "print", "--output", "kit.pdf", cwd=tmp_path)
    assert (tmp_path / "kit.pdf").read_bytes().startswith(b"%PDF")

    def history():
        return [
            run(command, "history", *game, "--data", "data", cwd=tmp_path) for game in ("", "1")
        ]

    before = history()
    assert "Zoë won" in before[0]
    assert "Zoë keeps 11." in before[1]
    run(pip, "uninstall", "--quiet", "--yes", "tablekeeper-pig", cwd=tmp_path)
    (tmp_path / "after.txt").write_text('expect phase "lobby"\nexpect game "adigma"\n')
    run(command, "play", "after.txt", "--data", "data", cwd=tmp_path)
    assert history() == before


@pytest.mark.parametrize("python", SYSTEMS)
def test_the_dependencies_have_wheels_for_a_pi(python, tmp_path):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    tags = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, SYSTEMS[python] + 1))]
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary", ":all:"),
        *("--python-version", python, *(f"--platform={tag}_aarch64" for tag in tags), *needs),
        cwd=tmp_path,
    )
    compiled = [wheel.name for wheel in tmp_path.iterdir() if "none-any" not in wheel.name]
    assert compiled
    assert all("aarch64" in name for name in compiled)
