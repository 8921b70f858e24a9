"""The Import page."""

import asyncio
import os
import threading

from playwright.sync_api import expect

from memory_graph.imports import storing
from tests.support.api import eventually
from tests.support.console import press

CHAT = "03/04/2026, 10:00 - Ana: I am allergic to <b>wool</b>.\n03/04/2026, 10:01 - Marta: Noted.\n"
TABLE = "Lado;Palabras;Fecha\nLuis;Vivo en Quito.;2026-03-04 10:00 CST\n"


def choose(page, text):
    file = {"name": "history.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("[type=file]").set_input_files(file)


def test_a_builder_settles_a_chat_and_imports_it(console, violations, api, agent, cypher):
    page = console(api, f"/agents/{agent.id}/conversations")
    page.get_by_role("link", name="Import a file").click()
    choose(page, CHAT)

    expect(page.get_by_role("alert")).to_have_text("Which speaker is the agent?")
    page.get_by_label("The agent is").select_option(label="Marta")
    press(page, "Check again")
    expect(page.get_by_role("alert")).to_contain_text("have the day first, or the month?")
    page.get_by_label("Order of dates").select_option("mdy")
    press(page, "Check again")
    expect(page.get_by_text("Ready to import")).to_be_visible()
    expect(page.locator(".import-sample li").first).to_contain_text(
        "2026-03-04 10:00I am allergic to <b>wool</b>."
    )

    page.get_by_label("Order of dates").select_option("dmy")
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)
    press(page, "Check again")
    expect(page.get_by_text("Ready to import")).to_be_visible()
    assert (violations(page), cypher("MATCH (message:Message) RETURN message.id")) == ([], [])

    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()
    stored = cypher("MATCH (m:Message) RETURN m.role AS role, m.at.month AS month ORDER BY role")
    assert stored == [{"role": "ASSISTANT", "month": 4}, {"role": "USER", "month": 4}]
    press(page, "Check again")
    expect(page.get_by_text("Nothing new to import")).to_be_visible()
    page.get_by_role("link", name="See the users").click()
    expect(page.get_by_role("link", name="Ana")).to_be_visible()


def test_an_import_shows_its_progress_and_goes_on_after_a_stop(console, api, agent, cypher, monkeypatch):
    go_on, store = threading.Event(), storing.import_transcript

    async def held_at_ben(services, agent_id, user, *rest):
        assert user != "ben" or await asyncio.to_thread(go_on.wait, 120)
        return await store(services, agent_id, user, *rest)

    monkeypatch.setattr(storing, "import_transcript", held_at_ben)
    page = console(api, f"/agents/{agent.id}/import")
    choose(page, "user,role,text\nana,user,Hello\nben,user,Hi\neva,user,Hola\n")
    press(page, "Import")
    bar = page.get_by_role("progressbar", name="Importing")
    expect(bar).to_have_js_property("position", 1 / 3)
    expect(page.get_by_label("Choose a file")).to_be_disabled()

    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("dialog")).to_contain_text("The import stops.")
    press(page, "Stay")
    press(page, "Stop")
    expect(page.get_by_text("The import did not finish.")).to_be_visible()
    eventually(lambda: 'operation="/agents/{id}/imports",status="200"} 2.0' in api.http.get("/metrics").text)
    go_on.set()
    eventually(lambda: len(cypher("MATCH (session:Session) RETURN session.id")) == 2)
    press(page, "Check again")
    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()
    expect(page.locator(".figures").last).to_have_text("Sessions1Messages1Facts0Skipped as known2")


def test_a_table_is_settled_in_spanish_on_a_phone(console, violations, api, agent):
    phone = {"viewport": {"width": 375, "height": 740}, "locale": "es", "color_scheme": "dark"}
    page = console(api, f"/agents/{agent.id}/import", **phone)
    choose(page, 'role,text\nuser,"Hola')
    expect(page.get_by_role("alert")).to_contain_text("do not pair up")
    choose(page, TABLE)

    def asked(question):
        expect(page.get_by_role("alert")).to_contain_text(question)
        expect(page.get_by_role("alert")).not_to_contain_text("--")
        expect(page.locator("[inert]")).to_have_count(0)  # The fields take no text until the check has ended.

    asked("indica las columnas del autor y del texto")
    page.get_by_label("Columna del autor").fill("Lado")
    page.get_by_label("Columna del texto").fill("Palabras")
    press(page, "Volver a comprobar")
    asked("Línea 2: ¿«Luis» es el usuario o el agente?")
    page.get_by_label("«Luis» es").select_option(label="El usuario")
    press(page, "Volver a comprobar")
    asked("«CST» puede ser una de varias zonas")
    page.get_by_label("Zona horaria").select_option("America/Chicago")
    press(page, "Volver a comprobar")
    asked("Nada indica de quién es")
    page.get_by_role("textbox", name="Id del usuario").fill("luis")
    press(page, "Volver a comprobar")

    expect(page.get_by_text("Listo para importar")).to_be_visible()
    spills = page.locator(".scroller").first.evaluate("(each) => each.scrollWidth > each.clientWidth")
    assert (violations(page), spills) == ([], False)
    press(page, "Importar")
    expect(page.get_by_role("heading", name="Importado")).to_be_visible()


def test_a_file_that_was_mended_is_asked_for_again_and_then_read(console, api, agent, tmp_path):
    file = tmp_path / "año 2026.csv"
    file.write_text("user,role,text,time\nana,user,Hola,ayer\n")
    os.utime(file, (1e9, 1e9))  # A browser tells by the time that a file was saved again.
    page = console(api, f"/agents/{agent.id}/import")
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("or mend the file")
    expect(page.locator("[inert]")).to_have_count(0)

    file.write_text("user,role,text,time\nana,user,Hola,2026-03-04 10:00\n")
    press(page, "Check again")
    expect(page.get_by_role("alert")).to_contain_text("The file has changed")
    page.get_by_label("Choose a file").set_input_files(file)

    expect(page.get_by_text("Ready to import")).to_be_visible()
    expect(page.locator(".import-sample")).to_contain_text("2026-03-04 10:00Hola")
    expect(page.locator(".file-picker")).to_contain_text("año 2026.csv")
