"""Whoever follows the table: outputs, pages and the doctor. None of them can upset a move."""

import logging
from collections.abc import Callable
from typing import Any, Literal, TypedDict, Unpack

from msgspec import Struct

from tablekeeper.api.game import Event
from tablekeeper.api.signals import Signal
from tablekeeper.api.view import View
from tablekeeper.clock import Job
from tablekeeper.devices.readings import Reading

Topic = Literal["view", "signal", "event", "reading", "command"]

log = logging.getLogger(__name__)


class Listeners(TypedDict, total=False):
    view: Callable[[View], object]
    signal: Callable[[Signal], object]
    event: Callable[[Event], object]
    """Gets what has happened, once it is saved."""
    reading: Callable[[Reading], object]
    command: Job
    """Is told of each input from a page."""


class _Subscription(Struct, frozen=True, eq=False):
    name: str
    topic: str
    listener: Any


class Subscribers:
    """Calls the listeners. One that raises is counted as failed, until a call of it goes well."""

    def __init__(self) -> None:
        self.calling = False
        self._all: list[_Subscription] = []
        self._failed: set[_Subscription] = set()

    def add(self, name: str, **listeners: Unpack[Listeners]) -> Job:
        """Follow the table, until the job that is returned is called.

        If a listener raises, the table plays on, and shows the fault `name`.
        """
        added = [_Subscription(name, topic, each) for topic, each in listeners.items()]
        self._all = [*self._all, *added]

        def remove() -> None:
            self._all = [each for each in self._all if each not in added]
            self._failed -= {*added}

        return remove

    @property
    def failed(self) -> list[str]:
        return sorted({each.name for each in self._failed})

    def tell(self, topic: Topic, *news: object) -> None:
        self.calling = True
        try:
            for each in self._all:
                if each.topic == topic:
                    self._call(each, news)
        finally:
            self.calling = False

    def _call(self, subscription: _Subscription, news: tuple[object, ...]) -> None:
        try:
            subscription.listener(*news)
        except Exception:
            if subscription not in self._failed:
                log.exception("The output %s has a fault.", subscription.name)
            self._failed.add(subscription)
        else:
            self._failed.discard(subscription)
