import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.browser import chromium
from tests.support.console import downloaded, press
from tests.support.ports import spare_port
from tests.support.programs import typescript

ROOT = Path(__file__).parents[2]


def environment(agent, **more):
    return os.environ | {
        "RASTRO_URL": agent.api.url,
        "RASTRO_KEY": agent.api.with_key("RUNTIME", agent).key,
        **more,
    }


def printed(script, *messages, env):
    command = [sys.executable, ROOT / "examples" / script, *messages]
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def test_turn_prepare_around_the_callers_own_model(agent, user, model):
    user.add_fact("Rides a tandem.")
    model.script("gpt-4o-mini", "Noted.", "Cotton.")
    env = environment(agent, OPENAI_BASE_URL=model.url, OPENAI_API_KEY="none")

    assert printed("own_model.py", "I'm allergic to wool.", "Which jumper?", env=env) == ["Noted.", "Cotton."]

    agent.settle()
    assert "Rides a tandem." in str(model.requests["gpt-4o-mini"][0])
    assert "Is allergic to wool." in user.statuses()


def test_the_openai_client(agent, user, model):
    model.script("chat", "Noted.", "Cotton.")

    replies = printed("openai_client.py", "I'm allergic to wool.", "Which jumper?", env=environment(agent))

    agent.settle()
    assert replies == ["Noted.", "Cotton."]
    assert (user.read("sessionCount"), user.statuses()) == (
        {"sessionCount": 1},
        {"Is allergic to wool.": "ACTIVE"},
    )


def test_the_frontend_chats_and_manages_memory_with_an_end_users_token(serve, model, tmp_path):
    port = spare_port()
    site, folder = f"http://127.0.0.1:{port}", shutil.copytree(ROOT / "examples/frontend", tmp_path / "site")
    user = serve(chat=True, cors_origins=site).agent(usersManageMemory=True).user()
    model.script("chat", "<b>Noted.</b>")
    typescript("--strict", "--target", "es2022", "chat.ts", cwd=folder)

    def is_up():
        with suppress(httpx.TransportError):
            return httpx.get(site, trust_env=False).is_success

    command = [sys.executable, "-m", "uvicorn", "backend:app", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment(user.agent)) as backend:
        try:
            with chromium() as browser:
                eventually(is_up)
                page = browser.new_page()
                page.goto(site)
                page.get_by_label("Message").fill("I live in Quito.")
                page.keyboard.press("Enter")
                expect(page.get_by_role("listitem")).to_have_text(
                    ["I live in Quito.", "<b>Noted.</b>"], timeout=30_000
                )
                user.agent.settle()
                page.get_by_text("What I remember about you").click()
                expect(page.get_by_label("Fact")).to_have_value("Lives in Quito.", timeout=30_000)
                page.get_by_label("Fact").fill("Lives in Cuenca.")
                press(page, "Correct")
                expect(page.get_by_role("status")).to_have_text("Done.", timeout=30_000)
                assert "Lives in Cuenca." in downloaded(page, "Export")
                assert user.statuses() == {"Lives in Cuenca.": "ACTIVE"}
                press(page, "Forget")
                expect(page.get_by_label("Fact")).to_have_count(0, timeout=30_000)
        finally:
            backend.terminate()

    assert user.statuses() == {}
