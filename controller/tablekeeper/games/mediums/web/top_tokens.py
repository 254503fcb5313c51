"""Whose token lies where on the virtual boards. The sensors only know that a space is covered."""

from collections.abc import Collection, Mapping, Set

from tablekeeper.api.places import Seat, split
from tablekeeper.games.mediums.scene import Scene
from tablekeeper.games.mediums.settings import CENTRE

Token = tuple[str, Seat]


def recorded(scene: Scene) -> dict[Token, int]:
    return {(colour, p.seat): space for p in scene.players for colour, space in p.tokens.items()}


class Tokens:
    """Follows each token, and gives the lines of script that move one over the sensors."""

    def __init__(
        self,
        scene: Scene | None,
        covered: Set[str],
        sensors: Collection[str],
        last_seen: Mapping[Token, int],
    ) -> None:
        """`last_seen` is where the tokens lay before a restart."""
        self._sensors = sensors
        self._recorded = recorded(scene) if scene else {}
        self.spaces = {
            (colour, seat): CENTRE if f"{colour}-{space}" in sensors else space
            for (colour, seat), space in self._recorded.items()
        }
        self._strays = set()
        self._carried: set[Token] = set()
        """Those that the virtual table moved last, and not a player."""
        for token, space in last_seen.items():
            if f"{token[0]}-{space}" in covered:
                self.spaces[token] = space
        for place in sorted(covered):
            if not (self.on(*split(place)) or (scene and self.arrive(scene, *split(place)))):
                self._strays.add(place)

    def on(self, colour: str, space: int) -> Token | None:
        lying = (token for token, its in self.spaces.items() if (token[0], its) == (colour, space))
        return next(lying, None)

    def move(self, token: Token, space: int) -> list[str]:
        colour, old = token[0], self.spaces[token]
        self.spaces[token] = space
        self._carried.discard(token)
        ends = () if old == space else ((old, "off"), (space, "on"))
        return [f"token {colour} {n} {how}" for n, how in ends if f"{colour}-{n}" in self._sensors]

    def arrive(self, scene: Scene, colour: str, space: int) -> bool:
        """Work out whose token has covered a space: its owner's by the game, or the mover's."""
        owners = [t for t, its in self._recorded.items() if (t[0], its) == (colour, space)]
        if scene.move and scene.move.colour == colour:
            owners.append((colour, scene.move.seat))
        if token := next((each for each in owners if self.spaces[each] == CENTRE), None):
            self.spaces[token] = space
            self._carried.discard(token)
        return token is not None

    def leave(self, colour: str, space: int) -> None:
        if token := self.on(colour, space):
            self.spaces[token] = CENTRE

    def out_of_place(self, scene: Scene) -> dict[Token, int]:
        """Where the game has each token that lies elsewhere, but for a move in the making."""
        moving = {(scene.move.colour, scene.move.seat)} - self._carried if scene.move else set()
        moving -= {self.on(stray.colour, stray.space) for stray in scene.strays}
        homes = self._recorded.items()
        return {t: home for t, home in homes if self.spaces[t] != home and t not in moving}

    def in_the_way(self, scene: Scene) -> dict[Token, int]:
        """Those of them that the game has noticed, and wants back before play goes on."""
        boards = {stray.colour for stray in scene.strays}
        if scene.move and scene.move.reading.status == "differs":
            boards.add(scene.move.colour)
        return {t: home for t, home in self.out_of_place(scene).items() if t[0] in boards}

    def note(self, scene: Scene | None) -> dict[Token, int]:
        """The spaces that the game has recorded since it was last asked."""
        before, self._recorded = self._recorded, recorded(scene) if scene else {}
        return {token: space for token, space in self._recorded.items() if before[token] != space}

    def tidy(self, spaces: dict[Token, int]) -> list[str]:
        """Put these tokens on these spaces, and clear away any that belong to nobody."""
        lines = ["token {} {} off".format(*split(place)) for place in sorted(self._strays)]
        self._strays.clear()
        for token, space in spaces.items():
            in_the_way = self.on(token[0], space) if space != CENTRE else None
            if in_the_way and in_the_way != token:
                lines += self.move(in_the_way, CENTRE)
            if self.spaces[token] != space:
                lines += self.move(token, space)
                self._carried.add(token)
        return lines
