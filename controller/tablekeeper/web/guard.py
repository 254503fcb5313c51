"""Guards the lasting records, since between games any guest has the Judge's page."""

from collections.abc import Callable
from typing import Literal

from tablekeeper.api.text import _
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.consent import Consent, Petition
from tablekeeper.web.page_connection import PageRequest
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import NotAllowed

Purpose = Literal["records", "restore", "wifi"]

EVENING_SECONDS = 8 * 3600.0
SINGLE_USE_SECONDS = 600.0

_QUESTIONS = {
    "records": (_("Open the records?"), _("A phone asks to change or copy them tonight.")),
    "restore": (_("Restore a backup?"), _("A phone asks to replace all records.")),
    "wifi": (_("Change the Wi-Fi?"), _("A phone asks to join another network.")),
}
_PRESS_FIRST = _("Somebody must allow that at the table first. Try again.")


class Allow(PageRequest, frozen=True):
    """Has the table ask for a press, unless the device needs none."""

    purpose: Purpose


class Guard:
    """A page calls `allowed()` of `at-the-table.js`, and its request then calls a check here."""

    def __init__(
        self, permissions: Permissions, consent: Consent, now: Callable[[], float]
    ) -> None:
        self._permissions = permissions
        self._consent = consent
        self._now = now
        self._until: dict[tuple[Device, Purpose], float] = {}

    def check(self, device: Device) -> None:
        """For whatever changes or hands out the records: the referee, the machine, or a press."""
        if not self._may(device, "records"):
            raise NotAllowed(_PRESS_FIRST)

    def check_pressed(self, device: Device, purpose: Literal["restore", "wifi"]) -> None:
        """For what even the referee needs a press for. This uses the press up."""
        if not self._may(device, purpose):
            raise NotAllowed(_PRESS_FIRST)
        del self._until[device, purpose]

    def ask(self, device: Device, purpose: Purpose) -> None:
        def grant() -> None:
            seconds = EVENING_SECONDS if purpose == "records" else SINGLE_USE_SECONDS
            self._until[device, purpose] = self._now() + seconds

        if not self._may(device, purpose):
            self._consent.ask(device, Petition(*_QUESTIONS[purpose], grant))

    def _may(self, device: Device, purpose: Purpose) -> bool:
        trusted = purpose == "records" and self._permissions.is_host(device)
        return trusted or self._now() < self._until.get((device, purpose), 0.0)
