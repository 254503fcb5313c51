import pytest

from tests.guest.machine import Guest, make_disk


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    make_disk(folder)
    machine = Guest(folder)
    machine.boot()
    yield machine
    machine.pull_the_plug()
    (folder / "disk").unlink()
