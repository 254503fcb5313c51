import re
from functools import cache

import pytest

from tests.programs import need
from tests.web.daemon import TIMEOUT, Daemon
from tests.web.network import Network
from tests.web.site import Site


@pytest.fixture
def start_daemon(tmp_path):
    """start_daemon(settings, flags, network). Anything that it writes to stderr fails the test."""
    daemons = []

    def start(settings="", flags=(), network=None):
        daemons.append(Daemon(tmp_path / f"table-{len(daemons)}", settings, flags, network))
        return daemons[-1]

    yield start
    for daemon in daemons:
        if daemon.process.returncode is None:
            daemon.stop()
    assert not any(daemon.stderr for daemon in daemons), [daemon.stderr for daemon in daemons]


@pytest.fixture
def daemon(start_daemon):
    return start_daemon()


@pytest.fixture
def start_site(tmp_path, caplog, request):
    """start_site(settings, **options) gives a `Site`. An error that it logs fails the test."""
    sites = []

    def start(settings="", **options):
        sites.append(Site(tmp_path / f"site-{len(sites)}", settings, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()
    errors = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert not errors or request.node.get_closest_marker("expects_errors")


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture(scope="package")
def network():
    made = Network()
    yield made
    made.close()


@pytest.fixture(scope="package")
def browser_on(tmp_path_factory):
    """browser_on(device) is that device's Chromium; with None, this machine's.

    Not for the whole session: while Playwright runs, no other test could start a loop.
    """
    from playwright.sync_api import expect, sync_playwright

    # The shell opens a page three times as fast, since it draws no toolbar.
    chromium = need("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright:

        @cache
        def launch(device):
            folder = tmp_path_factory.getbasetemp()
            program = device.wrapper(chromium, folder) if device else chromium
            return playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])

        yield launch


@pytest.fixture(scope="package")
def browser(browser_on):
    return browser_on(None)


class Pages:
    """Opens pages, each as a device of its own unless it is given another's `context`.

    A page with a `device` is in that network namespace, and reaches the table at its `lan_url`.
    """

    def __init__(self, browser_on):
        self.errors = []
        self._expected = []
        self._browser_on = browser_on
        self._contexts = []

    def open(self, url, size=(1366, 768), context=None, device=None, **options):
        if context is None:
            viewport = {"width": size[0], "height": size[1]}
            context = self._browser_on(device).new_context(viewport=viewport, **options)
            context.set_default_timeout(TIMEOUT * 1000)
            self._contexts.append(context)
        page = context.new_page()
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.goto(url)
        return page

    def _note(self, line):
        if line.type == "error":
            self.errors.append(f"{line.text} ({line.location['url']})")

    def phone(self, url, **options):
        options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce", **options}
        return self.open(url, (360, 740), **options)

    def guest(self, site, device, path="/seat", **options):
        """A phone that has scanned the table's code, and come to `path`."""
        page = self.phone(f"{site.lan_url}{path}#{site.invite()}", device=device, **options)
        page.wait_for_url(f"{site.lan_url}{path}")
        return page

    def expect_errors(self, pattern):
        self._expected.append(pattern)

    def expect_an_outage(self):
        """Chromium logs each failed connection, and fetches a tab's icon whenever it likes."""
        self.expect_errors(r"WebSocket connection|net::ERR_.*/(icon\.svg\)|api/report\)|live\?)")

    def close(self):
        errors = [e for e in self.errors if not any(re.search(p, e) for p in self._expected)]
        for context in self._contexts:
            context.close()
        assert not errors, "\n".join(errors)


@pytest.fixture
def pages(browser_on, start_daemon, start_site):
    """Any console error fails the test. The pages close before the daemons stop."""
    opened = Pages(browser_on)
    yield opened
    opened.close()
