"""Here every page is on another device, and reaches the table through its network listener."""

import pytest

from tests.phones.guests import Guests
from tests.web.conftest import browser_on, network, pages, start_daemon, start_site

__all__ = ["browser_on", "network", "pages", "start_daemon", "start_site"]


@pytest.fixture
def table(start_site, network, pages):
    """table(script, settings) starts a table, plays the script, and gives its `Guests`."""

    def start(script="", settings="", plugins=()):
        site = start_site(settings, network=network, plugins=plugins)
        guests = Guests(site, pages, network.devices)
        site.play(script)
        return guests

    return start
