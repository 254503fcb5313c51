import importlib.util
import re
import subprocess
import sys

import pytest

from tests.programs import ROOT, need

SYSTEMD = ROOT / "systemd"
GUEST = [ROOT / "tests" / "guest" / name for name in ("build", "radios")]


def run(*argv, **options):
    return subprocess.run(argv, capture_output=True, text=True, check=False, **options)


@pytest.fixture
def unit(tmp_path):
    """The unit, with its programs where they are in this checkout's environment."""
    text = (SYSTEMD / "tablekeeper.service").read_text()
    path = tmp_path / "tablekeeper.service"
    path.write_text(text.replace("/opt/tablekeeper/current", sys.prefix))
    return path


def test_systemd_accepts_the_unit(unit):
    result = run(need("systemd-analyze"), "verify", "--recursive-errors=no", unit)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_units_exposure_is_at_most_1_9(unit):
    result = run(need("systemd-analyze"), "security", "--offline=true", "--threshold=19", unit)
    assert result.returncode == 0, result.stdout


def test_the_shell_scripts_pass_shellcheck():
    scripts = [SYSTEMD / "install", ROOT / ".ci" / "run", *GUEST]
    result = run(need("shellcheck"), *scripts)
    assert (result.returncode, result.stdout) == (0, "")


def test_the_stop_hook_names_a_module_that_exists(unit):
    (module,) = re.findall(r"^ExecStopPost=.* -m (\S+)", unit.read_text(), re.MULTILINE)
    assert importlib.util.find_spec(module)
