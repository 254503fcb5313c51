"""Settled sensing: what lies where, flickers aside, and what the game has yet to hear."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from tablekeeper.api.gestures import Moved

AWAY_SECONDS = 0.3
"""A thing must be away this long before it has left, and so before it can arrive again."""

REPORT_SECONDS = 0.05
"""How long word of its return may take, after the return itself."""

Lying = dict[str, dict[str, int]]


class Known(Struct, frozen=True):
    """What the game has been told, as it is stored."""

    places: Lying = field(default_factory=dict)
    arrivals: int = 0


class Occupancy:
    """What lies on each place, which of it is just leaving, and what the game has been told."""

    def __init__(self, known: Known) -> None:
        self.arrivals = known.arrivals
        self._told: Lying = dict(known.places)
        self._lying: Lying = dict(known.places)
        self._sensed: set[str] = set()
        self._leaving: dict[tuple[str, str], float] = {}
        self._untold: set[str] = set()

    def on(self, place: str) -> Mapping[str, int] | None:
        return self._lying[place] if place in self._sensed else None

    def seen(self, place: str) -> Mapping[str, int] | None:
        if place not in self._sensed:
            return None
        lying = self._lying[place]
        return {thing: lying[thing] for thing in lying if (place, thing) not in self._leaving}

    def see(self, place: str, things: Iterable[str], at: float) -> list[Moved]:
        """Note all that a place senses, and return the arrivals among it."""
        self._drop([key for key, due in self._leaving.items() if key[0] == place and due <= at])
        self._sensed.add(place)
        present = dict.fromkeys(things)
        before = self._lying.get(place)
        lying = self._lying[place] = dict(before or {})
        for thing in lying:
            if thing in present:
                self._leaving.pop((place, thing), None)
            else:
                self._leaving.setdefault((place, thing), at + AWAY_SECONDS)
        new = [thing for thing in present if thing not in lying]
        for thing in new:
            self.arrivals += 1
            lying[thing] = self.arrivals
        if before is None:  # the first sight ever of this place: nothing has changed
            self._told[place] = lying
            return []
        if new:
            self._untold.add(place)
        return [Moved(thing, place, arrived=True) for thing in new]

    def lose(self, place: str) -> None:
        """Its sensor is down. What lay there is remembered, to compare with later."""
        self._sensed.discard(place)
        self._leaving = {key: due for key, due in self._leaving.items() if key[0] != place}

    def forget(self, place: str) -> None:
        """Its sensor or tags were enrolled anew, so what it sees next is no change."""
        self.lose(place)
        self._lying.pop(place, None)
        self._told.pop(place, None)
        self._untold.discard(place)

    @property
    def deadline(self) -> float | None:
        return min(self._leaving.values()) + REPORT_SECONDS if self._leaving else None

    def settle(self, now: float) -> None:
        self._drop([key for key, due in self._leaving.items() if due + REPORT_SECONDS <= now])

    def _drop(self, gone: list[tuple[str, str]]) -> None:
        for place, thing in gone:
            del self._leaving[place, thing]
            self._lying[place] = {t: n for t, n in self._lying[place].items() if t != thing}
            self._untold.add(place)

    def news(self) -> list[Moved]:
        """How things lie otherwise than the game was told: what left, then what came, in order."""
        left, came = [], []
        for place in sorted(self._untold):
            told, lying = self._told[place], self._lying[place]
            left += [Moved(thing, place, arrived=False) for thing in told if thing not in lying]
            came += [(n, thing, place) for thing, n in lying.items() if told.get(thing) != n]
        return left + [Moved(thing, place, arrived=True) for _, thing, place in sorted(came)]

    def tell(self) -> list[Moved]:
        """The news, which is then news no longer."""
        news = self.news()
        self._told.update({place: self._lying[place] for place in self._untold})
        self._untold.clear()
        return news

    def pass_over(self, arrivals: Iterable[Moved]) -> None:
        """These were not play, so the game is never told of them."""
        for moved in arrivals:
            number = self._lying[moved.place][moved.thing]
            self._told[moved.place] = {**self._told[moved.place], moved.thing: number}

    @property
    def known(self) -> Known:
        return Known(self._told, self.arrivals)
