"""The table's die, which the lobby and every game share."""

from collections.abc import Sequence

from tablekeeper.api.view import DieView

FACES = 6


class Die:
    """Holds the last roll. Its tumble starts when the roll is first shown, which is once saved."""

    def __init__(self) -> None:
        self.view: DieView | None = None
        self._unseen = False

    def restore(self, face: int | None) -> None:
        self.view = None if face is None else DieView(face, None)

    def show(self, rolled: int | Sequence[int | str]) -> Sequence[int | str]:
        faces = (rolled,) if isinstance(rolled, int) else rolled
        face = faces[0] if len(faces) == 1 and isinstance(faces[0], int) else 0
        self.view, self._unseen = DieView(face, None), True
        return faces

    def reveal(self, now: float) -> bool:
        """Returns whether there was a roll to show."""
        unseen, self._unseen = self._unseen, False
        if unseen and self.view:
            self.view = DieView(self.view.face, now)
        return unseen

    def put_away(self) -> None:
        self.view = None
