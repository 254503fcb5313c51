"""Whoever follows the table: outputs, pages and the doctor. None of them can upset a move."""

import logging
from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

Topic = Literal["view", "signal", "event", "reading", "command"]

log = logging.getLogger(__name__)


class _Subscription(Struct, frozen=True, eq=False):
    name: str
    topic: Topic
    listener: Callable[..., object]


class Subscribers:
    """Calls the listeners. One that raises is counted as failed, until a call of it goes well."""

    def __init__(self) -> None:
        self.calling = False
        self._all: list[_Subscription] = []
        self._failed: set[_Subscription] = set()

    def add(self, name: str, listeners: dict[Topic, Any]) -> Callable[[], None]:
        added = [_Subscription(name, topic, each) for topic, each in listeners.items() if each]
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
