"""What a seat can do now. Keypads, phones and hints all work from this."""

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.signals import Light
from tablekeeper.api.text import Text, message

BIG = "big"


class Action(Struct, frozen=True, omit_defaults=True):
    """Something that the table would accept."""

    id: str
    """A key, `BIG` for the big button, or the name of a table button.

    Any other word is an action for pages alone, and reaches the game as a `Key`.
    """
    label: Text
    icon: str = ""
    """Names a picture, such as `take`. A page that has none by that name shows the key."""
    takes_text: bool = False
    """A page sends some text with it, which the game gets as `Key.text`."""
    keypad_only: bool = False
    """Phones are not offered it."""
    steady: bool = False
    """Its label says all that it means. So a phone's tap on it counts even if the prompt or the
    topic has changed on the way, within one round and phase."""
    warning: Text = ""
    """Why it cannot be undone. A page then asks first."""


class Ask(Struct, frozen=True):
    """A number is wanted. The seat's digits then gather in an entry until `#`."""

    label: Text
    low: int
    high: int
    barred: tuple[int, ...] = ()
    """Numbers in that range that would be refused."""
    optional: bool = False
    """`#` on an empty entry is the game's to judge, even while it is not on offer."""
    signed: bool = False
    """`*` on an empty entry makes the number negative."""
    steady: bool = False
    """As `Action.steady`."""


class Question(Struct, frozen=True):
    prompt: Text
    actions: tuple[Action, ...] = ()
    """With `number`, an action `#` or `*` is what that key does on an empty entry."""
    number: Ask | None = None
    light: Light = Light.OFF
    topic: str = ""
    """Tells apart two questions in one round and phase that would read the same."""

    def offers(self, action: str) -> bool:
        return any(offer.id == action for offer in self.actions)

    def with_messages(self) -> "Question":
        """The same question, with each plain string made a message."""
        return replace(
            self,
            prompt=message(self.prompt),
            actions=tuple(
                replace(
                    each, label=message(each.label), warning=each.warning and message(each.warning)
                )
                for each in self.actions
            ),
            number=self.number and replace(self.number, label=message(self.number.label)),
        )
