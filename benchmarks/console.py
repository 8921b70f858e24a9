"""How quickly the console opens and scrolls a user with a long history: `python -m benchmarks.console`."""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import pairwise, product
from statistics import median

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.harness import Client, machine, running_rastro, spread

TURNS_IN_A_SESSION = 50
TURNS_FOR_EACH_FACT = 5
OPENINGS = 7
SCROLL_SECONDS = 10
SCROLL_PIXELS_A_SECOND = 2000

_SYLLABLES = ["ka", "lo", "mir", "ten", "vu", "zor", "pel", "dra", "nis", "bo", "fen"]
BRANDS = ["".join(syllables).capitalize() for syllables in product(_SYLLABLES, repeat=3)]

_SCROLL = """([seconds, speed]) => new Promise((resolve) => {
  const scroller = document.querySelector(".transcript"), frames = [], turns = new Set();
  let rows = 0;
  requestAnimationFrame(function step(now) {
    scroller.scrollTop -= speed * (now - (frames.at(-1) ?? now)) / 1000;
    frames.push(now);
    const shown = scroller.querySelectorAll("[data-turn]");
    for (const row of shown) turns.add(row.id);
    rows = Math.max(rows, shown.length);
    if (now - frames[0] < seconds * 1000) requestAnimationFrame(step);
    else resolve({ frames, turns: turns.size, rows });
  });
})"""
_SHOWN_AT = """(selectors) => selectors.every((each) => document.querySelector(each)) && performance.now()"""


def exchange(number: int) -> tuple[str, str]:
    reply = f"Order {number} left the warehouse this morning, and should be with you in three working days."
    if number % TURNS_FOR_EACH_FACT:
        return f"Where is order {number}?", reply
    return f"I love {BRANDS[number // TURNS_FOR_EACH_FACT]}. Where is order {number}?", reply


def seed(client: Client, turns: int) -> str:
    """Imports all but the last session, runs that one live, and returns the user's path in the console."""
    agent_id, live_from = client.create_agent(finds_uses=True), turns - TURNS_IN_A_SESSION
    began = datetime.now(UTC) - timedelta(days=60)
    for first in range(0, live_from, TURNS_IN_A_SESSION):
        messages = [
            {"role": role, "text": text, "at": (began + timedelta(minutes=10 * number)).isoformat()}
            for number in range(first, first + TURNS_IN_A_SESSION)
            for role, text in zip(("USER", "ASSISTANT"), exchange(number), strict=True)
        ]
        user_id = client.import_session(agent_id, "ana", messages)
    client.settle(agent_id)
    session_id = client.start_session(agent_id, "ana")
    for message, reply in map(exchange, range(live_from, turns)):
        client.complete(client.prepare(session_id, message, "id")["id"], reply)
    client("mutation ($id: ID!) { sessionEnd(id: $id) { userErrors { message } } }", id=session_id)
    client.settle(agent_id)
    size = client(
        "query ($id: ID!) { user(id: $id) { turnCount facts(first: 0) { totalCount } } }", id=user_id
    )
    print(f"One user, {size['turnCount']} turns, {size['facts']['totalCount']} facts. {machine()}")
    return f"/agents/{agent_id}/conversations/{user_id}/memory"


@contextmanager
def opened(browser: Browser, link: str) -> Iterator[tuple[Page, float]]:
    """With an empty cache. The time is from the navigation until the header, turns and facts are all shown."""
    with browser.new_context(viewport={"width": 1440, "height": 900}, locale="en") as context:
        page = context.new_page()
        page.goto(link, wait_until="commit")
        shown = page.wait_for_function(
            _SHOWN_AT, arg=[".user-head .avatar", "[data-turn]", ".latest .memory-row"]
        )
        yield page, shown.json_value()


def scroll(page: Page) -> None:
    page.wait_for_timeout(3000)
    result = page.evaluate(_SCROLL, [SCROLL_SECONDS, SCROLL_PIXELS_A_SECOND])
    gaps = [later - earlier for earlier, later in pairwise(result["frames"])]
    print(f"Scrolling: frames {spread(gaps)}, {sum(gap > 51 for gap in gaps)} of {len(gaps)} over 50 ms")
    print(f"  {result['turns']} turns loaded, at most {result['rows']} on the page at once")


def follow_learned_link(page: Page) -> None:
    brand = BRANDS[7]
    page.get_by_role("searchbox").fill(brand)
    link = page.locator(".latest .memory-row", has_text=brand).get_by_role("link", name="Learned")
    link.wait_for()
    expect(page.locator(".transcript")).not_to_contain_text(f"I love {brand}")
    start = time.perf_counter()
    link.click()
    page.wait_for_function(_SHOWN_AT, arg=["mark"])
    took = (time.perf_counter() - start) * 1000
    page.wait_for_timeout(2000)  # It has to stay there while its neighbours load.
    expect(page.locator("mark")).to_contain_text(brand)
    expect(page.locator("mark")).to_be_in_viewport()
    print(f'"Learned" link to the first session: landed in {took:.0f} ms')


def measure(link: str) -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        times = []
        for _ in range(OPENINGS):
            with opened(browser, link) as (_, took):
                times.append(took)
        print(f"Opening: first {times[0]:.0f} ms, median {median(times):.0f} ms, slowest {max(times):.0f} ms")
        with opened(browser, link) as (page, _):
            scroll(page)
            follow_learned_link(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5000, choices=range(500, 6001, 500))
    turns = parser.parse_args().turns
    with running_rastro() as rastro:
        path = seed(rastro.client(), turns)
        measure(f"{rastro.url}{path}#key={rastro.folder.secret('admin_key')}")


if __name__ == "__main__":
    main()
