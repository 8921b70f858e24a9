"""Makes the README's picture from the demo's wrong answer: `python -m scripts.draw_console`."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from memory_graph.store.embedded.ports import free_port

PICTURE = Path(__file__).parents[1] / "docs/console.png"


def draw(link: str) -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(
            viewport={"width": 1150, "height": 720}, locale="en-GB", device_scale_factor=1.6
        )
        page.goto(link)
        page.locator(".targeted .used").click()
        page.wait_for_selector(".cause mark")
        page.wait_for_timeout(1000)  # The transcript scrolls to make room.
        page.locator(".session-start").last.evaluate("(heading) => heading.scrollIntoView()")
        page.wait_for_timeout(500)
        page.mouse.move(0, 0)
        page.screenshot(path=PICTURE)


def main() -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("RASTRO_")}
    environment["RASTRO_BOLT_PORT"] = str(free_port())
    with tempfile.TemporaryDirectory(prefix="rastro-picture-") as folder:
        command = [sys.executable, "-m", "graph_api", "demo", "--data-dir", "data", "--port", "0"]
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as demo:
            try:
                links = (re.search(r"Console +(http\S+)", line) for line in demo.stdout or ())
                if not (link := next(filter(None, links), None)):
                    sys.exit("The demo did not start.")
                draw(link[1])
            finally:
                demo.send_signal(signal.SIGINT)
                demo.communicate()


if __name__ == "__main__":
    main()
