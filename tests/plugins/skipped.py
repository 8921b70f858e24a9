"""Ends a run by naming what it skipped, and why."""

from collections import Counter, defaultdict

import pytest


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    files_by_reason = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", ()):
        *_, reason = report.longrepr
        files_by_reason[reason.removeprefix("Skipped: ")][report.fspath] += 1
    if files_by_reason:
        terminalreporter.section("skipped", yellow=True)
    for reason, files in files_by_reason.items():
        terminalreporter.line(reason, yellow=True)
        for file, count in sorted(files.items()):
            terminalreporter.line(f"  {count:3} in {file}")
