"""For whatever a page has read from the disk: the history, or a backup."""

import asyncio
from contextlib import suppress

from tablekeeper.engine import Table

_SAVING_SECONDS = 2.0


async def until_saved(table: Table) -> None:
    """Give the latest move a moment to get there."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_SAVING_SECONDS):
            while table.saving:
                await asyncio.sleep(0.005)
