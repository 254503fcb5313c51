"""`tablekeeper doctor`."""

import argparse
import asyncio
import contextlib
import itertools
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from tablekeeper.app.config import Config, find_config, load_config
from tablekeeper.app.storage import INSTALLED_DATA, default_data
from tablekeeper.cli import control_client
from tablekeeper.cli.commands.run import running_for_a_command
from tablekeeper.cli.doctor_drivers import own_drivers
from tablekeeper.cli.doctor_text import LiveView
from tablekeeper.cli.overwriting import holds_something_else
from tablekeeper.devices.findings import Finding, failed, note, ok
from tablekeeper.errors import BadInput
from tablekeeper.maintenance.control.protocol import Channel, Examine, Examined, Follow, Reply, Seen
from tablekeeper.maintenance.doctor.bundle import bundle, recent_log
from tablekeeper.maintenance.doctor.text import findings_text
from tablekeeper.settings.file import as_toml

_Reached = contextlib.AbstractAsyncContextManager[Channel[Reply]]


def describe(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--live", action="store_true", help="show every input as it changes")
    mode.add_argument(
        "--bundle",
        nargs="?",
        const=Path(),
        type=Path,
        metavar="FILE",
        help="also write a file for a bug report (default: tablekeeper-report.txt)",
    )
    control_client.add_table_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.live:
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_follow(arguments))
        return 0
    findings, examined = asyncio.run(_examine(arguments))
    width = max(60, shutil.get_terminal_size().columns - 1)
    text = findings_text(findings, width) if sys.stdout.isatty() else findings_text(findings)
    print(text, flush=True)
    if arguments.bundle:
        report = bundle(text, examined.settings, examined.enrolment, recent_log())
        print(f"Attach {_write(arguments.bundle, report)} to your bug report.")
    return int(any(finding.verdict == "failed" for finding in findings))


async def _examine(arguments: argparse.Namespace) -> tuple[list[Finding], Examined]:
    link = control_client.running_table(arguments)
    config, settings = _settings(arguments.config)
    guessed = settings.verdict == "failed"
    table = (
        control_client.channel_over(link) if link else _without_a_table(config, arguments, guessed)
    )
    async with table as channel:
        channel.send(Examine())
        examined = await control_client.reply(channel)
    assert isinstance(examined, Examined)
    if link:
        first = [ok("Table", "It is running."), _running_settings(arguments.config, examined)]
    elif control_client.means_the_service(arguments):
        first = [
            failed("Table", "Its service is not running.", control_client.START_SERVICE),
            settings,
        ]
    else:
        first = [ok("Table", "None was running, so the doctor opened the parts itself."), settings]
    return first + examined.findings, examined


async def _follow(arguments: argparse.Namespace) -> None:
    if link := control_client.running_table(arguments):
        table: _Reached = control_client.channel_over(link)
    else:
        table = _without_a_table(find_config(arguments.config), arguments, guessed=False)
    async with table as channel:
        channel.send(Follow())
        view = LiveView()
        while isinstance(seen := await control_client.reply(channel), Seen):
            view.show(seen.rows)


def _without_a_table(config: Config, arguments: argparse.Namespace, guessed: bool) -> _Reached:
    if arguments.virtual:
        return control_client.own_table(running_for_a_command(config, arguments))
    usual = (
        INSTALLED_DATA
        if control_client.means_the_service(arguments)
        else default_data(virtual=False)
    )
    return own_drivers(config, arguments.data or usual, guessed)


def _settings(path: Path | None) -> tuple[Config, Finding]:
    """With a bad file, the other checks use the defaults."""
    try:
        config = find_config(path)
    except BadInput as error:
        return load_config(None), failed(
            "Settings", str(error), "Correct the file, and run the doctor again."
        )
    text = f"{config.path} is valid." if config.path else "There is no file, so the defaults apply."
    return config, ok("Settings", text)


def _running_settings(path: Path | None, examined: Examined) -> Finding:
    """The file may have changed since the table read it."""
    config, finding = _settings(path or (Path(examined.config) if examined.config else None))
    if finding.verdict == "ok" and as_toml(config.applied) != examined.settings:
        text = f"The table runs with other settings than {config.path or 'the defaults'}."
        return note("Settings", text, "Restart it to use them: sudo systemctl restart tablekeeper.")
    return finding


def _write(path: Path, report: str) -> Path:
    try:
        if path.is_dir():
            path = next(name for name in _names(path) if not name.exists())
        if holds_something_else(path, report.partition("\n")[0].encode()):
            raise BadInput(f"{path} exists, and is not a report. Give --bundle another name.")
        path.write_text(report, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        fix = "Give --bundle another path."
        raise BadInput(f"{path} cannot be written ({error.strerror}). {fix}") from None
    return path


def _names(folder: Path) -> Iterator[Path]:
    yield folder / "tablekeeper-report.txt"
    yield from (folder / f"tablekeeper-report-{number}.txt" for number in itertools.count(2))
