import os

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.pseudo_language import pseudo  # noqa: F401 (a fixture)
from tests.rig import Rig

# A real table on mock pins must not reach this computer's NetworkManager.
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/nonexistent"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # shrinking whole games takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def rig():
    """A table in the lobby."""
    table = Rig()
    yield table
    table.close()


@pytest.fixture
def adigma(rig):
    """Seats 1 to 3 solving, with every envelope free. Seat 1 is the Judge."""
    return rig.play("press 1; press 2; press 3; keys 1 ##")


@pytest.fixture(autouse=True)
def no_swallowed_errors(request, caplog):
    """The engine plays on when a game or a listener raises, so a test would not notice."""
    yield
    records = [each for when in ("setup", "call") for each in caplog.get_records(when)]
    errors = [
        each for each in records if each.name.startswith("tablekeeper.engine") and each.exc_info
    ]
    if errors and not request.node.get_closest_marker("expects_errors"):
        raise errors[0].exc_info[1]
