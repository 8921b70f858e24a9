"""The Connect page's code, run as it is copied."""

import asyncio
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from tests.support.console import press


@pytest.fixture
def connect(console):
    """Goes from a new agent's empty page to Connect, and makes a key."""

    def open_for(api):
        page = console(
            api, f"/agents/{api.agent().id}/conversations", permissions=["clipboard-read", "clipboard-write"]
        )
        page.get_by_role("link", name="Connect a program").click()
        expect(page.get_by_text("Waiting for the first turn")).to_be_visible()
        press(page, "Make a RUNTIME key")
        expect(page.locator("pre")).not_to_contain_text("YOUR_KEY")
        return page

    return open_for


def copied(page, way):
    page.get_by_role("radio", name=way).click()
    expect(page.get_by_role("radio", name=way)).to_be_checked()
    press(page, "Copy the code")
    return page.evaluate("navigator.clipboard.readText()")


async def recall(server):
    async with (
        httpx2.AsyncClient(headers=server["headers"], trust_env=False, timeout=120) as http,
        Client(streamable_http_client(server["url"], http_client=http)) as client,
    ):
        return str((await client.call_tool("recall", {"query": "Any allergies?"})).structured_content)


def test_the_sdk_and_curl_get_a_reply_and_the_turn_shows(connect, api, model, capsys):
    model.script("chat", "Then no merino.", "Try fleece.")
    page = connect(api)

    exec(copied(page, "OpenAI SDK"), {})
    assert capsys.readouterr().out == "Then no merino.\n"
    expect(page.locator(".exchange")).to_contain_text("Then no merino.")
    expect(page.get_by_role("link", name="Is allergic to wool.")).to_be_visible()

    printed = subprocess.run(["sh", "-c", copied(page, "curl")], capture_output=True, check=True).stdout
    assert json.loads(printed)["choices"][0]["message"]["content"] == "Try fleece."
    expect(page.locator(".exchange")).to_contain_text("Try fleece.")
    expect(page.get_by_text("This needs a model")).to_have_count(0)


def test_the_python_client_adds_and_searches(connect, serve, capsys):
    page = connect(serve())

    exec(copied(page, "Python"), {})
    assert "Is allergic to wool." in capsys.readouterr().out.splitlines()
    expect(page.locator(".exchange")).to_contain_text("Any allergies?")
    expect(page.get_by_text("This needs a model")).to_have_count(0)


def test_with_no_model_it_says_so_and_the_other_ways_work(connect, serve):
    page = connect(serve())
    expect(page.get_by_text("This needs a model")).to_be_visible()

    exec(copied(page, "Your own model"), {})
    expect(page.get_by_text("This needs a model")).to_have_count(0)
    expect(page.get_by_role("link", name="Is allergic to wool.")).to_be_visible()

    server = json.loads(copied(page, "MCP"))["mcpServers"]["rastro"]
    with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop.
        assert "Is allergic to wool." in apart.submit(asyncio.run, recall(server)).result()
    expect(page.locator(".exchange")).to_contain_text("Any allergies?")
