from playwright.sync_api import expect

from tests.support.console import path_of
from tests.support.retention import age, keep, run


def test_a_transcript_and_a_trace_say_what_has_expired(console, api, agent, user, cypher):
    fact = agent.add_fact("Returns are free.")
    user.say("I live in Quito.")
    age(agent, cypher, 10)
    user.say("Hello")
    age(agent, cypher, 10)
    keep(agent, promptDays=7, transcriptDays=15)
    run(agent)

    page = console(api, path_of(user))
    expect(page.get_by_text("Only words that a memory quotes remain.")).to_have_count(1)
    expect(page.get_by_text("The record of its prompt expired")).to_have_count(1)
    page = console(api, f"/agents/{agent.id}/trace/{fact['id']}")
    expect(page.get_by_text("It was also in 2 prompts whose record has expired.")).to_be_visible()
