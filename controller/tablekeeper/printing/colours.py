"""The kit's inks. Colour never tells anything that a picture, a word or a number does not."""

from msgspec import Struct


class Colour(Struct, frozen=True):
    red: float
    green: float
    blue: float

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*(byte / 255 for byte in bytes.fromhex(code.removeprefix("#"))))

    def tint(self, strength: float) -> "Colour":
        """Thinned with white: 1 is the colour itself."""
        return Colour(*(1 - (1 - part) * strength for part in (self.red, self.green, self.blue)))

    @property
    def brightness(self) -> float:
        return 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue

    @property
    def lettering(self) -> "Colour":
        """What can be read on it."""
        return INK if self.brightness > 0.55 else WHITE

    @property
    def grey(self) -> float:
        """Washes go white and inks go black, since a laser printer turns greys into speckle."""
        brightness = self.brightness
        return 1 if brightness > 0.92 else 0 if brightness < 0.2 else brightness


WHITE = Colour.of("ffffff")
CREAM = Colour.of("fdf6e6")
INK = Colour.of("1f2140")
SLATE = Colour.of("5d607a")
MIST = Colour.of("b9bbcb")

GOLD = Colour.of("f4bb3b")
OCHRE = Colour.of("b97c00")
ORANGE = Colour.of("d95f1a")
RED = Colour.of("bd2f3c")
PLUM = Colour.of("6b3d94")
BLUE = Colour.of("2563ad")
TEAL = Colour.of("0d6b75")
GREEN = Colour.of("2e8146")
