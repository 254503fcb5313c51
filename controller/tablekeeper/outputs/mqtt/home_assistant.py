"""The retained messages by which Home Assistant finds the table, as one device."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import Any

from tablekeeper import __version__
from tablekeeper.api.places import SEATS
from tablekeeper.outputs.mqtt.settings import MqttSettings
from tablekeeper.outputs.public_event import NAMES

# Each is a name, an icon, and a template over the report. `none` shows as "unknown".
_SENSORS = {
    "game": ("Game", "cards-playing", "value_json.game"),
    "phase": ("Phase", "timeline-clock", "value_json.phase"),
    "round": ("Round", "counter", "value_json.round"),
    "players": ("Players", "account-group", "value_json.seats | length"),
    "turn": (
        "Waiting for",
        "account-clock",
        "seats.get(value_json.asking | string, {}).get('name')",
    ),
    "die": ("Die", "dice-5", "value_json.die or none"),
    **{
        f"score_{seat}": (
            f"Seat {seat} score",
            "scoreboard",
            f"seats.get('{seat}', {{}}).get('score')",
        )
        for seat in SEATS
    },
}
_WINNERS = (
    "{% for seat in value_json.winners %}{{ value_json.seats[seat | string].name }}"
    "{{ '' if loop.last else ', ' }}{% else %}None{% endfor %}"
)
_BINARY_SENSORS = {
    "paused": ("Paused", {"icon": "mdi:pause"}, "value_json.paused"),
    "hourglass": (
        "Hourglass",
        {"device_class": "running"},
        "value_json.hourglass and not value_json.paused",
    ),
    "fault": ("Fault", {"device_class": "problem"}, "value_json.faults"),
}
# An event entity complains of any type that it was not told of, so a game's own are left out.
_EVENT = (
    f"{{% if value_json.event in {json.dumps(NAMES)} %}}"
    "{{ dict(value_json, event_type=value_json.event) | to_json }}{% endif %}"
)


def discovery_messages(settings: MqttSettings) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each one's topic and content. The table's own topic tells it from others on the broker."""
    if not settings.discovery_prefix:
        return
    topic = settings.topic
    table_id = f"{re.sub(r'[^a-zA-Z0-9]', '_', topic)}_{zlib.crc32(topic.encode()):08x}"
    shared = {
        "state_topic": f"{topic}/report",
        "availability_topic": f"{topic}/status",
        "origin": {"name": "Tablekeeper", "sw_version": __version__},
        "device": {
            "identifiers": [table_id],
            "name": settings.name,
            "model": "Tablekeeper",
            "sw_version": __version__,
        },
    }
    for platform, key, entity in _entities(topic):
        config = {**shared, "unique_id": f"{table_id}_{key}", **entity}
        yield f"{settings.discovery_prefix}/{platform}/{table_id}/{key}/config", config


def _entities(topic: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for key, (name, icon, value) in _SENSORS.items():
        template = f"{{% set seats = value_json.seats %}}{{{{ {value} }}}}"
        yield "sensor", key, {"name": name, "icon": f"mdi:{icon}", "value_template": template}
    yield "sensor", "winner", {"name": "Winner", "icon": "mdi:crown", "value_template": _WINNERS}
    for key, (name, look, value) in _BINARY_SENSORS.items():
        template = f"{{{{ 'ON' if {value} else 'OFF' }}}}"
        yield "binary_sensor", key, {"name": name, "value_template": template, **look}
    event = {"state_topic": f"{topic}/event", "event_types": NAMES, "value_template": _EVENT}
    yield "event", "event", {"name": "Event", **event}
