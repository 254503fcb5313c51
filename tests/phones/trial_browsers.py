"""A game of each kind, to its winner, on two phones in WebKit and in Firefox: make test-phones"""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.keys import Keys

from tests.programs import need
from tests.web.daemon import until

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.timeout(900)]

SETTINGS = """
[adigma]
squares = ["gain 2", "double"]
[die]
rounds = 1
"""

_FIND = """
const name = (each) => each.getAttribute("aria-label") ?? each.innerText.trim();
const usable = ":not(:disabled, [aria-disabled=true], [aria-busy] *, .offline *)";
const found = [...document.querySelectorAll(`${arguments[1]}${usable}`)]
    .find((each) => new RegExp(arguments[0]).test(name(each)));
found?.scrollIntoView({ block: "center" });
window.tapWasTaken = false;
window.onclick = (event) => { window.tapWasTaken = event.composedPath().includes(found); };
window.errors ??= [];
window.onerror = (message) => errors.push(message);
return found;
"""

_COUNTED = """return tapWasTaken && !news.textContent.includes("No connection");"""

_QUIET_FIREFOX = {
    "app.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
}


def _environment(**more):
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    return direct | more


def firefox(_stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(need("geckodriver"), env=_environment())
    return webdriver.Firefox(options, service)


def webkit(stack):
    screen = subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    display = f":{screen.stdout.readline().strip()}"
    driver = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(driver, env=_environment(DISPLAY=display))
    return webdriver.WebKitGTK(options, service)


class Phone:
    """Works a seat's page through Selenium. Buttons are named by regular expressions."""

    def __init__(self, driver):
        self.driver = driver

    def tap(self, *names, among="button"):
        for name in names:
            self._until(lambda name=name: self._tapped(name, among))

    def _tapped(self, name, among):
        """As a player does, try again after a tap that was ignored or lost with the connection."""
        if not (found := self.driver.execute_script(_FIND, name, among)):
            return False
        try:
            found.click()
        except StaleElementReferenceException:
            return False
        self._until(lambda: not self.driver.find_elements("css selector", "[aria-busy]"))
        return self.driver.execute_script(_COUNTED)

    def _until(self, condition):
        try:
            until(condition, 60)
        except AssertionError:
            pytest.fail(f"Stuck at:\n{self.driver.find_element('tag name', 'body').text}")

    def sit(self, seat, name):
        self.tap(f"Seat {seat}")
        self.shows("h1", f"Seat {seat}")
        field = until(lambda: self.driver.find_elements("name", "player"))[0]
        field.send_keys(name + Keys.ENTER)
        self.shows("h1", name)

    def shows(self, selector, words):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self._until(lambda: words in self.driver.execute_script(script, selector))


@pytest.mark.parametrize("start_browser", [webkit, firefox])
def test_a_game_of_each_kind(start_browser, start_site, network, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    site = start_site(SETTINGS, network=network)
    code = site.invite()
    with network.devices[0].entered(), ExitStack() as stack:
        phones = []
        for seat, name in ((1, "Ann"), (2, "Ben")):
            driver = start_browser(stack)
            stack.callback(driver.quit)
            driver.set_window_size(375, 700)
            driver.get(f"{site.lan_url}/seat#{code}")
            phones.append(Phone(driver))
            phones[-1].sit(seat, name)
            site.sockets = "refuse"  # so Ben plays by plain HTTP, as an iPhone may have to
        for game in (_adigma, _the_die, _the_mediums, _any_game):
            game(site, *phones)
            phones[0].tap("Back to the lobby")
        assert [phone.driver.execute_script("return errors") for phone in phones] == [[], []]


def _adigma(_site, ann, ben):
    ann.tap("Start Adigma", "Release", "Take envelope 3")
    ben.tap("Challenge Ann")
    ann.shows(".prompt", "Ben challenges you")
    ben.tap("I have envelope 3", *(f"Take envelope {n}" for n in (1, 2, 4, 5)), "Adigma!")
    ann.tap("^7$", among=".tile")
    ben.tap("^2$", among=".tile")
    ann.tap("Confirm the points", "^1$")
    ben.shows(".prompt", "coins")
    ben.tap("^3$")
    ann.tap("Confirm the moves", "Double")
    ann.shows(".prompt", "Ben wins")


def _the_die(site, ann, ben):
    ann.tap("^The Die", "Start The Die", "Guess 2")
    ben.tap("Guess 5")
    ben.shows("[aria-pressed=true]", "Guess 5")
    site.play("chance 2")
    ben.tap("Roll the die")
    ben.shows(".prompt", "Ann wins")


def _the_mediums(site, ann, ben):
    ann.tap("^The Mediums", "Start The Mediums")
    for first, second in ((ann, ben), (ben, ann)):
        for phone in (first, second) * 12:
            phone.tap("card")
            phone.tap(r"\d", among=".space")
        if first is ann:
            ann.shows(".round-points", "Points in round 1")
            ann.tap("Start round 2")
    ben.shows(".prompt", " win")
    assert site.report["phase"] == "over"


def _any_game(site, ann, ben):
    ann.tap("^Any [Gg]ame", "^Start Any", "^Roll 2d6", "End my turn")
    ben.shows(".seat-header", "Over to you")
    ben.tap("^Add 1$", "End my turn")
    until(lambda: site.report["seats"]["2"]["score"] == 1)
    ann.tap("Pause", "Open the menu", "^End game", "^End the game")
    ann.shows(".prompt", "Ben wins")
