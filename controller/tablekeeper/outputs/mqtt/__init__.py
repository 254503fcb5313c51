"""Publishes the table's state and events to an MQTT broker. It takes no commands."""

from collections.abc import Iterator

from tablekeeper.api.section import Section
from tablekeeper.devices.component import Component, Context, Plan
from tablekeeper.devices.wiring import Wiring
from tablekeeper.outputs.mqtt.settings import SUBJECT, read_mqtt


def configure(settings: Section, wiring: Wiring) -> Iterator[Plan]:
    mqtt = read_mqtt(settings.section("mqtt"))

    def open_publisher(context: Context) -> Component:
        from tablekeeper.outputs.mqtt.publisher import Publisher

        return Publisher(mqtt, context.clock)

    yield Plan(SUBJECT, open_publisher, real_time=True)
