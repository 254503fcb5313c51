import contextlib

import pytest

from tests.readers.modelled_pi import ModelledPi


@pytest.fixture
def modelled_pi():
    """Makes a Pi with these settings, and starts its drivers. Time has not begun to pass."""
    with contextlib.ExitStack() as stack:
        yield lambda settings="": stack.enter_context(ModelledPi(settings)).start_drivers()
