"""`tablekeeper setup`: starts set-up at the table, and mirrors it in the terminal."""

import argparse
import asyncio
import contextlib
import os
import threading
from collections.abc import Iterator
from functools import partial

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.app.config import find_config
from tablekeeper.cli import control_client
from tablekeeper.cli.commands.run import running_for_a_command
from tablekeeper.clock import Clock, LoopClock
from tablekeeper.errors import CheckFailed, listed
from tablekeeper.maintenance.control.protocol import (
    Channel,
    Ended,
    Reply,
    Said,
    SetUp,
    Shown,
    Typed,
)
from tablekeeper.maintenance.setup.parts import ADD, EVERYTHING, find, parts_of

_LONGEST_LINE = 1000
_COLUMN = 25


def describe(parser: argparse.ArgumentParser) -> None:
    about = f"{EVERYTHING}, a part such as seats, envelopes or boards, or one thing: envelope-3"
    parser.add_argument("part", nargs="?", default="", metavar="PART", help=about)
    control_client.add_table_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    try:
        asyncio.run(_set_up(arguments))
    except KeyboardInterrupt:
        print("\nAll that was set up is kept.")
        raise


async def _set_up(arguments: argparse.Namespace) -> None:
    part = os.fsencode(arguments.part[:_LONGEST_LINE]).decode(errors="replace")
    if link := control_client.running_table(arguments):
        table = control_client.channel_over(link)
    elif control_client.means_the_service(arguments):
        raise CheckFailed(f"The table's service is not running. {control_client.START_SERVICE}")
    else:
        config = find_config(arguments.config)
        if part.lower() not in ("", EVERYTHING):
            find(parts_of(config.registry), part.removeprefix(ADD))
        table = control_client.own_table(running_for_a_command(config, arguments))
    async with table as channel:
        channel.send(SetUp(part))
        first = await control_client.reply(channel)
        print("Follow the table's display. Each step is saved at once, and Ctrl-C leaves.")
        clock = LoopClock(asyncio.get_running_loop())
        threading.Thread(target=_pass_on_typing, args=(channel, clock), daemon=True).start()
        await _mirror(channel, first)


async def _mirror(channel: Channel[Reply], heard: Reply) -> None:
    shown = ""
    while not isinstance(heard, Ended):
        if isinstance(heard, Said):
            print(heard.text, flush=True)
        elif isinstance(heard, Shown) and shown != (page := "\n".join(_page(heard))):
            print(f"\n{page}", flush=True)
            shown = page
        heard = await control_client.reply(channel, timeout=None)
    print(f"\nSet up so far: {heard.text.lower()}")


def _page(shown: Shown) -> Iterator[str]:
    """The daemon has put the poster into English."""
    poster = shown.poster
    yield str(poster.title)
    yield from (f"  {line}" for line in map(str, poster.lines) if not line.startswith("✓"))
    for key, label, remark in poster.rows:
        yield f"  {key:>2}  {label:{_COLUMN}}{remark}".rstrip()
    labels = [str(label).lower() for label in poster.buttons]
    if shown.wants_text:
        yield "  Type a name, or only Enter to go on."
    elif poster.rows:
        yield f"  Type a number, a name, or {labels[0]}."
    elif any(labels):
        pairs = zip(labels, BUTTONS, strict=True)
        words = (f"{label} ({button} button)" for label, button in pairs if label)
        yield f"  You can type {listed(words, 'or')}."


def _pass_on_typing(channel: Channel[Reply], clock: Clock) -> None:
    """Unbuffered, since a thread that holds `sys.stdin` keeps Python from ending cleanly."""
    waiting = b""
    with contextlib.suppress(OSError):
        while chunk := os.read(0, _LONGEST_LINE):
            *lines, waiting = (waiting[:_LONGEST_LINE] + chunk).split(b"\n")
            for text in lines:
                clock.post(partial(channel.send, Typed(text.decode(errors="replace"))))
