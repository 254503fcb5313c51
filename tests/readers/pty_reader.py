"""A serial reader's model in real time, at the far end of a pty."""

import asyncio
import contextlib
import os
import tty


@contextlib.contextmanager
def on_a_pty(model, *uids):
    """Gives the port's name, and a function that pulls it out."""
    loop, (near, far) = asyncio.get_running_loop(), os.openpty()
    tty.setraw(far)
    chip = model(loop.call_later)
    chip.send = lambda data: os.write(near, data)
    for uid in uids:
        chip.put(uid)
    loop.add_reader(near, lambda: chip.receive(os.read(near, 999)))
    with contextlib.ExitStack() as plug:
        plug.callback(os.close, far)
        plug.callback(os.close, near)
        plug.callback(loop.remove_reader, near)
        plug.callback(chip.power_up)
        plug.callback(setattr, chip, "send", lambda data: None)
        yield os.ttyname(far), plug.close
