"""Every kind of prompt that set-up and shutting down show, reached by hand."""

from tests.setup.setup_rig import SetupRig


def prompts():
    """Yields each prompt's name, with the table showing it."""
    table = SetupRig(new=True)
    yield "welcome", table
    yield "part", table.choose("Set up")
    yield "seat", table.choose("Begin")
    yield "next-seat", table.play("keys 1 1")
    yield "seat-twice", table.play("keys 1 1")
    yield "middle", table.play("keys 2 1").plug_usb("usb:1", "usb:2").choose("Done")
    yield "middle-keypad", table.choose("Begin")
    yield "middle-reader", table.usb_key("usb:1", "5")
    yield "readers", table.choose("Done")
    yield "reader", table.choose("Begin").usb_tap("usb:2", "1").usb_tap("usb:2", "1")
    yield "envelope", table.choose("Done").choose("Begin")
    yield "tag-twice", table.play("tap envelope-1 pad-1; tap envelope-1 pad-1")
    yield "phone", table.lay(1, "08123456")
    yield "pile", table.lay(1, "deadbeef", "deadbeee").lay(1)
    yield "boards", table.choose("Done")
    yield "space", table.choose("Begin").play("token red 1 on")
    table.hands.token("red-3", True)
    yield "two-spaces", table.play("token red 2 on")
    yield "optional", table.choose("Done")
    yield "name", table.play("name 1 Zoë").choose("Begin").play("tap piece-1 pad-1")
    yield "list", table.choose("Yes").choose("Done").choose("Done").set_up().play("press roll")
    yield "pieces", table.choose("Pieces").play("press roll; press roll")
    yield "forget", table.choose("Forget all")
    yield "cards", table.choose("No").choose("Back").choose("Cards").play("keys 1 411")
    yield "card", table.play("keys 1 #")
    yield "fault", table.play("unplug seat-2; wait 9").lay(1, "08123456")
    yield "fault-list", table.choose("Done")
    table.play("plug seat-2; wait 9; keys 1 ***")
    table.phones.on = True
    yield "held", table.hold_menu()
    yield "shut-down", table.choose("Shut down")
    yield "leaving", table.choose("Yes")
    table.play("wait 3").power_offs[0]("The Pi would not shut down. Run sudo poweroff on it.")
    yield "refused", table
    table.close()
