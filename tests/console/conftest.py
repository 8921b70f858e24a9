"""The console in Chromium. Every test also fails on a console error, or on a request to another origin."""

from contextlib import ExitStack

import pytest

from tests.support.browser import chromium, watched_page
from tests.support.programs import npm_file

WIDE = {"viewport": {"width": 1440, "height": 900}, "locale": "en"}


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def console(browser, serve):
    """Opens a path by a sign-in link. It asks for `serve` so that its pages close before the server does."""
    with ExitStack() as pages:

        def open_at(api, path, **options):
            page = pages.enter_context(watched_page(browser, api.url, **WIDE | options))
            page.goto(f"{api.url}{path}#key={api.key}")
            return page

        yield open_at


@pytest.fixture
def violations():
    """Lists the serious and critical ones that axe finds on a page."""
    axe = npm_file("axe-core", "axe.min.js")

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious]

    return find
