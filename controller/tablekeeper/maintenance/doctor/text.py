"""The doctor's findings as plain text."""

import textwrap
from collections.abc import Iterator, Sequence

from tablekeeper.devices.findings import Finding
from tablekeeper.errors import counted

_VERDICTS = {"ok": "ok", "note": "note", "failed": "FAILED"}
_INDENT = 21


def findings_text(findings: Sequence[Finding], width: int = 1000) -> str:
    lines = [line for finding in findings for line in _lines(finding, width)]
    failures = sum(finding.verdict == "failed" for finding in findings)
    verdict = f"{counted(failures, 'check')} failed." if failures else "No check failed."
    return "\n".join([*lines, "", verdict])


def _lines(finding: Finding, width: int) -> Iterator[str]:
    margin = " " * _INDENT
    head = f"{_VERDICTS[finding.verdict]:8}{finding.subject} ".ljust(_INDENT)
    fix = f"Fix: {finding.fix}" if finding.verdict == "failed" else finding.fix
    for first, text in ((head, finding.text), (margin, fix)):
        yield from textwrap.wrap(
            text,
            width,
            initial_indent=first,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
