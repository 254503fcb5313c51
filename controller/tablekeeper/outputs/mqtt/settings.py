"""The `[mqtt]` settings."""

import re
from pathlib import Path

from msgspec import Struct

from tablekeeper.api.section import Secret, Section

SUBJECT = "MQTT"

_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,7}", re.ASCII)
_TOPIC = re.compile(r"(?!\$)[^/+#]+(/[^/+#]+)*")
_LONGEST_PASSWORD = 10_000


class MqttSettings(Struct, frozen=True):
    host: str
    port: int
    topic: str
    username: str
    password: Secret | None
    tls: bool
    ca_file: str
    """Empty for the system's own certificates."""
    name: str
    """What Home Assistant calls the table."""
    discovery_prefix: str
    """Empty for no discovery."""


def read_mqtt(section: Section) -> MqttSettings:
    tls = section.flag("tls", "ca_file" in section)
    topic = _topic(section, "topic", "tablekeeper")
    prefix = _topic(section, "discovery_prefix", "homeassistant")
    settings = MqttSettings(
        host=section.text("host", "localhost"),
        port=section.integer("port", 8883 if tls else 1883, 1, 65535),
        topic=topic,
        username=section.text("username", ""),
        password=section.secret("password"),
        tls=tls,
        ca_file=section.text("ca_file", "", longest=4096),
        name=section.text("name", topic.replace("/", " ").capitalize()),
        discovery_prefix=prefix if section.flag("discovery", True) else "",
    )
    # The host is not quoted, since a URL in its place may hold a password.
    if not _HOST.fullmatch(settings.host):
        section.refuse("host", 'must be just a name or an address, such as "homeassistant.local".')
    if settings.password and not settings.username:
        section.refuse("password", "needs a username too. Add one, or remove the password.")
    if settings.password and len(settings.password.reveal()) > _LONGEST_PASSWORD:
        section.refuse("password", f"is too long. Use up to {_LONGEST_PASSWORD} letters.")
    if settings.ca_file and not tls:
        section.refuse("ca_file", "has no use while tls is false. Remove one of them.")
    if settings.ca_file and not Path(settings.ca_file).is_absolute():
        section.refuse("ca_file", 'must be a full path, such as "/etc/tablekeeper/ca.crt".')
    return settings


def _topic(section: Section, key: str, default: str) -> str:
    topic = section.text(key, default)
    if not _TOPIC.fullmatch(topic):
        section.refuse(
            key, f'must be words parted by "/", with no + or #, such as "{default}/den".'
        )
    return topic
