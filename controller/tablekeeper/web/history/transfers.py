"""Imports and exports for a page. Other processes do the work, one at a time.

They are niced where that is allowed, which it is not in the installed service's sandbox.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterable, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec

from tablekeeper.api.text import _
from tablekeeper.errors import BadInput
from tablekeeper.records.exchange.report import check_size
from tablekeeper.records.offers import Offer
from tablekeeper.web.admitted_devices import Device
from tablekeeper.web.history.replies import ImportJob, ImportState
from tablekeeper.web.refusal import NotAllowed

_CHILD = "tablekeeper.web.history.child"
_LONGEST_LINE = 1 << 20


class Transfers:
    """The table has one upload at a time, which only the device that sent it sees."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._one_process = asyncio.Lock()
        self._sender: Device | None = None
        self._file: IO[bytes] | None = None
        self._state = ImportState()
        self._work: asyncio.Task[None] | None = None

    def state(self, device: Device) -> ImportState:
        return self._state if device == self._sender else ImportState()

    async def receive(
        self, device: Device, name: str, chunks: AsyncIterable[bytes], offers: Mapping[str, Offer]
    ) -> None:
        """Take a file, and start on its preview."""
        file = self._spool()
        try:
            self._refuse_if_busy()
            async for chunk in chunks:
                check_size(file.tell() + len(chunk), name)
                await asyncio.to_thread(file.write, chunk)
            self._refuse_if_busy()
        except BaseException:
            file.close()
            raise
        self._drop()
        self._sender, self._file = device, file
        self._start(ImportState("reading", name), offers)

    def confirm(self, device: Device, offers: Mapping[str, Offer]) -> None:
        stage = self.state(device).stage
        if stage == "preview":
            self._start(ImportState("writing", self._state.name), offers)
        elif stage not in ("writing", "done"):
            raise NotAllowed(_("The table no longer has that file. Choose it again."))

    def cancel(self, device: Device) -> None:
        if self.state(device).stage == "preview":
            self._drop()

    async def export(self, *arguments: str) -> IO[bytes]:
        """What `tablekeeper history` writes, as a file that is gone once it is closed."""
        file = self._spool()
        command = ("tablekeeper", "history", f"--data={self._data}", *arguments)
        async with self._python(*command, stdout=file, stderr=PIPE) as process:
            _nothing, complaint = await process.communicate()
        if process.returncode:
            file.close()
            raise BadInput(complaint.decode(errors="replace").strip().rpartition("\n")[2])
        file.seek(0)
        return file

    def _spool(self) -> IO[bytes]:
        """Beside the data, since /tmp may be memory."""
        self._data.mkdir(mode=0o700, exist_ok=True)
        return TemporaryFile(dir=self._data, buffering=0)

    def _refuse_if_busy(self) -> None:
        if self._state.stage in ("reading", "writing"):
            raise NotAllowed(_("Another file is being imported. Try again in a moment."))

    def _drop(self) -> None:
        if self._file:
            self._file.close()
        self._file, self._state = None, ImportState()

    def _start(self, state: ImportState, offers: Mapping[str, Offer]) -> None:
        assert self._file
        self._state = state
        self._work = asyncio.create_task(self._import(self._file, dict(offers)))

    async def _import(self, file: IO[bytes], offers: dict[str, Offer]) -> None:
        job = ImportJob(self._state, f"/dev/fd/{file.fileno()}", str(self._data), offers)
        stopped = _("The import was cut short. Choose the file again, to finish it.")
        outcome = ImportState(name=job.state.name, error=stopped)
        file.seek(0)
        try:
            async with self._python(
                _CHILD, stdin=PIPE, stdout=PIPE, pass_fds=[file.fileno()], limit=_LONGEST_LINE
            ) as process:
                assert process.stdin
                assert process.stdout
                process.stdin.write(msgspec.json.encode(job))
                process.stdin.close()
                async for line in process.stdout:
                    state = msgspec.json.decode(line, type=ImportState)
                    if state.stage == job.state.stage:
                        self._state = state
                    else:
                        outcome = state  # shown once the process has ended
                await process.wait()
        finally:
            if outcome.stage != "preview":
                self._drop()
            self._state = outcome

    @asynccontextmanager
    async def _python(self, *arguments: str, **how: Any) -> AsyncIterator[Process]:
        async with self._one_process:
            command = ("nice", "-n19", sys.executable, "-m", *arguments)
            process = await asyncio.create_subprocess_exec(*command, **how)
            try:
                yield process
            finally:
                if process.returncode is None:  # the table is stopping
                    process.kill()
                    await process.wait()
