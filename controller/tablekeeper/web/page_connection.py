"""One open page. Sending never waits: a page that lags just misses the states between."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from tablekeeper.api.refusals import Refused
from tablekeeper.api.text import Text, Wording, _
from tablekeeper.errors import TablekeeperError
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.middleware import device
from tablekeeper.web.rate_limit import RateLimit
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.transports import Transport, first_to_end

BURST, A_SECOND = 150, 30

_MOST_NEWS = 2 * BURST
_REMEMBERED_REPLIES = 500


class PageRequest(Struct, frozen=True, tag_field="do", tag=str.lower):
    """What a page sends, named by `do`, unless that is one of the engine's own commands."""


class _Numbered(Struct):
    """A request of any kind. Its reply carries the same `id`."""

    id: int = 0


class Ping(PageRequest, frozen=True):
    """Asks for the table's clock."""


def encoded(kind: str, **fields: object) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


class Edition(Protocol):
    """A state that is sent as what has changed in it."""

    def after(self, sent: object) -> str | None:
        """The message for a page that was last `sent` that edition, if it needs one."""


class Replies:
    """The latest replies. A page that lost its connection asks again, and is not obeyed twice."""

    def __init__(self) -> None:
        self._given: dict[tuple[Device, int], str] = {}

    def once(self, asker: Device, request_id: int, reply: Callable[[], str]) -> str:
        key = asker, request_id
        if not request_id or key not in self._given:
            self._given[key] = reply()
        if len(self._given) > _REMEMBERED_REPLIES:
            del self._given[next(iter(self._given))]
        return self._given[key]


class PageConnection:
    """Holds what is still to be sent to one page, and answers its requests."""

    def __init__(
        self,
        transport: Transport,
        now: Callable[[], float],
        language: str | None,
        wording: Callable[[str | None], Wording],
        replies: Replies,
    ) -> None:
        self.device = device(transport.request)
        self.language = language
        """None stands for the table's own."""
        self._transport = transport
        self._now = now
        self._wording = wording
        self._replies = replies
        self._states: dict[str, str | Edition] = {}
        self._sent: dict[str, str | Edition] = {}
        self._news: deque[str] = deque(maxlen=_MOST_NEWS)
        self._waiting = asyncio.Event()
        self._rate_limit = RateLimit(now, BURST, 1 / A_SECOND)
        self._goodbye: str | None = None

    def show(self, topic: str, state: str | Edition) -> None:
        """Send a state, in place of any on the same topic that has not gone yet."""
        if self._states.get(topic, self._sent.get(topic)) != state:
            self._states[topic] = state
            self._waiting.set()

    def tell(self, text: str) -> None:
        """Send something that happened, after the states. A stalled page loses the oldest."""
        self._news.append(text)
        self._waiting.set()

    def hang_up(self, reason: Text) -> None:
        self._goodbye = encoded("goodbye", reason=self._wording(self.language)(reason))
        self._waiting.set()

    async def serve(self, requests: Any, handle: Callable[[Any], object]) -> None:
        """Until the page goes. `requests` is a union of `PageRequest`s and tagged commands.

        What `handle` returns is the reply's `result`. A refusal becomes its `error`.
        """
        await first_to_end(self._listen(_decoder(requests), handle), self._speak())

    async def _listen(
        self, decoder: msgspec.json.Decoder[Any], handle: Callable[[Any], object]
    ) -> None:
        while (text := await self._transport.receive()) is not None:
            if not self._rate_limit.take():
                self.hang_up(_("Too many messages. Slow down."))
            if self._goodbye is None:
                self.tell(self._reply(text, decoder, handle))
            await asyncio.sleep(0)  # queued messages arrive without a pause for the table

    def _reply(
        self, text: str | bytes, decoder: msgspec.json.Decoder[Any], handle: Callable[[Any], object]
    ) -> str:
        id_ = 0
        try:
            id_ = msgspec.json.decode(text, type=_Numbered).id
            request = decoder.decode(text)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            problem = _("The table cannot use that. Check what you typed, or load the page again.")
            return encoded("reply", id=id_, error=self._wording(self.language)(problem))
        if isinstance(request, Ping):
            return encoded("reply", id=id_, result=self._now())
        return self._replies.once(self.device, id_, partial(self._handle, id_, request, handle))

    def _handle(self, id_: int, request: object, handle: Callable[[Any], object]) -> str:
        try:
            return encoded("reply", id=id_, result=handle(request))
        except (NotAllowed, Refused) as refusal:
            words = self._wording(self.language)(refusal.advice)
            path = refusal.path if isinstance(refusal, NotAllowed) else ()
            return encoded("reply", id=id_, error=words, path=path)
        except TablekeeperError as error:
            return encoded("reply", id=id_, error=str(error))

    async def _speak(self) -> None:
        while self._goodbye is None:
            await self._waiting.wait()
            self._waiting.clear()
            while self._goodbye is None and (self._states or self._news):
                if text := self._next():
                    await self._transport.send(text)
        await self._transport.send(self._goodbye)

    def _next(self) -> str | None:
        if not self._states:
            return self._news.popleft()
        topic = next(iter(self._states))
        sent, self._sent[topic] = self._sent.get(topic), (state := self._states.pop(topic))
        return state if isinstance(state, str) else state.after(sent)


@cache
def _decoder(requests: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(requests | Ping)
