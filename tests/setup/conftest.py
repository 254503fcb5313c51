import pytest

from tests.setup.setup_rig import SetupRig


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, so that no test can find the real systemctl."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    return folder


@pytest.fixture
def new():
    table = SetupRig(new=True)
    yield table
    table.close()


@pytest.fixture
def table():
    """With everything enrolled."""
    table = SetupRig()
    yield table
    table.close()
