"""Here every page is on another device, and reaches the table through its network listener.

A browser is slow, so `make test` runs only the files named test_. `make test-phones` runs the rest.
"""

import pytest

from tablekeeper.network import port
from tests.phones.guests import Guests
from tests.web.conftest import browser_on, network, pages, start_daemon, start_site

__all__ = ["browser_on", "network", "pages", "start_daemon", "start_site"]


@pytest.fixture
def table(start_site, network, pages, monkeypatch):
    """table(script, settings) starts a table, plays the script, and gives its `Guests`."""
    # Many phones share each address here, and a page that loads opens seven connections.
    monkeypatch.setattr(port, "MOST_FROM_ONE_GUEST", port.MOST_CONNECTIONS)

    def start(script="", settings="", **options):
        site = start_site(settings, network=network, **options)
        guests = Guests(site, pages, network.devices, network.table)
        site.play(script)
        return guests

    return start
