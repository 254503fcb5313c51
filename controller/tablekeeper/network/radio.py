"""What the table knows of its Wi-Fi radio, and can ask of it."""

from typing import Literal, Protocol

from msgspec import Struct

from tablekeeper.api.text import Message, _
from tablekeeper.network.credentials import Credentials

HOTSPOT_ADDRESS = "10.84.20.1"
"""Not NetworkManager's usual one, which a laptop that shares its connection also takes."""

Security = Literal["open", "wpa-psk", "sae", "unsupported"]


class Trouble(Struct, frozen=True):
    text: Message
    """Short enough for the display."""
    fix: str
    """For the doctor, and so in English."""


_INSTALL = "run sudo systemd/install again"

NO_NETWORK_MANAGER = Trouble(
    _("NetworkManager is not running"),
    "Run sudo systemctl enable --now NetworkManager. Raspberry Pi OS has had it since Bookworm.",
)
NO_RADIO = Trouble(_("This table has no Wi-Fi"), "Plug in a USB Wi-Fi adapter or a network cable.")
UNMANAGED = Trouble(
    _("NetworkManager does not control the Wi-Fi"),
    "Install wpasupplicant, take the Wi-Fi out of /etc/network/interfaces, and reboot.",
)
BLOCKED = Trouble(_("Wi-Fi is switched off"), "Run sudo rfkill unblock wifi; sudo nmcli r wifi on.")
NO_COUNTRY = Trouble(
    _("Wi-Fi has no country set"),
    "Run sudo raspi-config nonint do_wifi_country GB, with your own country's two letters.",
)
NOT_ALLOWED = Trouble(_("The table may not control the Wi-Fi"), f"To allow it, {_INSTALL}.")
NO_HOTSPOT = Trouble(
    _("The table's own Wi-Fi will not start"),
    f"It needs dnsmasq-base, so {_INSTALL}. journalctl -u NetworkManager gives the cause.",
)
WRONG_PASSWORD = Trouble(_("The password is wrong"), "Type it again.")
NOT_FOUND = Trouble(_("That network does not answer"), "Check its name, and move closer.")
NO_ADDRESS = Trouble(_("That network gave the table no address"), "Restart its router.")


class WifiError(Exception):
    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


class Network(Struct, frozen=True):
    """One that is in range."""

    name: str
    signal: int
    """From 0 to 100."""
    security: Security
    ssid: bytes
    """The name as it is sent, which need not be UTF-8."""


class Link(Struct, frozen=True, kw_only=True):
    """How the table is connected at one moment."""

    wired: bool = False
    network: str | None = None
    """The name of the Wi-Fi that it has joined."""
    hotspot: bool = False
    phones: int | None = None
    """How many are attached to the hotspot. None if the radio does not say."""
    trouble: Trouble | None = None

    @property
    def online(self) -> bool:
        """On a network that is not its own."""
        return self.wired or self.network is not None


class Radio(Protocol):
    """Every call blocks, for up to most of a minute. All but `look` raise `WifiError`."""

    def look(self) -> Link: ...

    def check_rights(self) -> None: ...

    def scan(self) -> list[Network]:
        """Strongest first. It finds nothing while the hotspot is up."""

    def knows_networks(self) -> bool: ...

    def join_known(self) -> None:
        """Try each stored network that the last scan found. Reaching none is no error."""

    def join(self, name: str, password: str, seen: Network | None) -> None:
        """The network is stored only once it works. One that was not `seen` may be hidden."""

    def start_hotspot(self, credentials: Credentials) -> None: ...

    def stop_hotspot(self) -> None: ...
