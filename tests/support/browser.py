"""Chromium, watched for errors and for requests that leave the page's origin."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.programs import program


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, origin, **options):
    faults = []
    page = browser.new_context(**options).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request", lambda sent: sent.url.startswith((origin, "data:", "blob:")) or faults.append(sent.url)
    )
    yield page
    page.context.close()
    assert faults == []
