"""The doctor's check of the network. It names none, since a report is sent to strangers."""

from tablekeeper.api.text import named
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.network.radio import Link, Radio, Trouble, WifiError

_SUBJECT = "Wi-Fi"


def check_wifi(radio: Radio, fault: Trouble | None, is_the_tables_user: bool) -> Finding:
    """It blocks. `fault` is what keeps phones from a running table. Other trouble is only noted."""
    link = radio.look()
    trouble = fault or link.trouble
    if is_the_tables_user and not link.trouble:
        try:
            radio.check_rights()
        except WifiError as error:
            trouble = error.trouble
    if trouble is None:
        return ok(_SUBJECT, _connection(link))
    text = f"{named(trouble.text, {})}. {_connection(link)}"
    return (failed if fault else note)(_SUBJECT, text, trouble.fix)


def _connection(link: Link) -> str:
    if link.hotspot:
        attached = "an unknown number" if link.phones is None else link.phones
        return f"The table runs its own Wi-Fi. Devices on it: {attached}."
    if link.network is not None:
        return "The table has joined a Wi-Fi network."
    return "The table is on a cable." if link.wired else "The table is on no network."
