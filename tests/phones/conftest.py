"""Here every page is on another device, and reaches the table through its network listener.

A browser is slow, so `make test` runs only the files named test_. `make test-phones` runs the rest.
"""

import pytest

from tests.phones.guests import Guests
from tests.web.conftest import browser_on, network, pages, start_daemon, start_site

__all__ = ["browser_on", "network", "pages", "start_daemon", "start_site"]


@pytest.fixture
def table(start_site, network, pages):
    """table(script, settings) starts a table, plays the script, and gives its `Guests`."""

    def start(script="", settings="", **options):
        site = start_site(settings, network=network, **options)
        guests = Guests(site, pages, network.devices, network.table)
        site.play(script)
        return guests

    return start
