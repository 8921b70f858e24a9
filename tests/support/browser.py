"""Chromium, watched for errors and for requests that leave the page's origin."""

import shutil
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect, sync_playwright

from tests.support.programs import fetch_chromium, missing

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
REMEDY = "Install it: `apt install chromium`, or `.venv/bin/playwright install --with-deps chromium`."

PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = _launch(playwright.chromium)
        yield browser
        browser.close()


def _launch(launcher):
    """Starts the machine's Chromium, or else Playwright's, which is downloaded if need be."""
    if path := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return launcher.launch(executable_path=path)
    with suppress(Error):
        return launcher.launch()
    failure = fetch_chromium()  # It may have failed only for the video encoder, which no test needs.
    try:
        return launcher.launch()
    except Error:
        missing(
            "Chromium", failure or "Playwright's build does not start, and may lack system libraries", REMEDY
        )


@contextmanager
def watched_page(browser, origin, **options):
    faults = []
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith((origin, "data:", "blob:")) or faults.append(sent.url)
    )
    yield page
    page.context.close()
    assert faults == []
