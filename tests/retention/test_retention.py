import pytest

from memory_graph.archive.loading import Loading
from memory_graph.archive.staging import StagedExport
from memory_graph.archive.writing import Export
from memory_graph.progress import silent
from tests.support.api import Agent, eventually, own_words, prompt_text
from tests.support.auditing import broken
from tests.support.claims import UNSURE, proposal, propose
from tests.support.everything import use_everything
from tests.support.retention import age, counts, keep, run
from tests.support.searching import Searcher
from tests.support.store import holders_of

PREVIEW = "inactiveUserCount testSessionCount transcriptCount turnCount promptCount"
WHOLE_PROMPT = """manifest { messages injections { item { id ... on Message { turn { session { id } } } } }
  nearMisses { item { id } } exclusions { item { id } } }"""


def test_it_is_off_by_default_previews_exactly_and_runs_by_itself_each_day(api, agent, user, clock, cypher):
    live, test = user.session(), agent.session("TEST")
    for session in (live, live, test):
        session.say("Hello")
    age(agent, cypher, 10)
    user.say("Hello again")

    def preview(policy=""):
        return list(agent.read(f"retentionPreview{policy} {{ {PREVIEW} }}")["retentionPreview"].values())

    assert (preview(), api.refusal("retentionRun", agentId=agent.id)["code"]) == ([0] * 5, "INVALID")
    assert preview("(retention: {testSessionDays: 7})") == [0, 1, 0, 1, 1]
    assert preview("(retention: {promptDays: 7, inactiveUserDays: 7})") == [0, 0, 0, 0, 3]
    assert preview("(retention: {transcriptDays: 7})") == [0, 1, 1, 3, 3]
    assert preview("(retention: {transcriptDays: 11})") == [0] * 5
    assert (
        api.refusal("agentUpdate", id=agent.id, input={"retention": {"promptDays": 0}})["field"]
        == "retention.promptDays"
    )
    keep(agent, testSessionDays=7)
    assert counts(cypher, "Turn", "Manifest") == [4, 4]

    clock.advance(hours=25)
    eventually(lambda: test.read("transcriptExpiredAt")["transcriptExpiredAt"])
    agent.settle()
    assert (counts(cypher, "Turn", "Manifest"), preview(), broken(api)) == ([3, 3], [0] * 5, [])
    assert agent.read("retention { testSessionDays promptDays }")["retention"] == {
        "testSessionDays": 7,
        "promptDays": None,
    }


def test_only_a_change_of_the_policy_puts_its_run_off(agent, clock, cypher):
    def due_after(**days):
        clock.advance(hours=1)
        keep(agent, **days)
        return cypher("MATCH (a:Agent {id: $id}) RETURN a.retention_due_at AS at", id=agent.id)[0]["at"]

    first = due_after(promptDays=7)
    assert due_after(promptDays=7) == first
    assert due_after(promptDays=7, transcriptDays=30) > first
    assert due_after() is None


def test_an_expired_prompt_is_gone_and_the_trace_says_so_and_verifies(api, agent, user, cypher):
    policy, fact = agent.add_fact("Returns are free."), user.add_fact("Keeps bees.")
    session = user.session()
    old = session.say("Can I return a hive?", "Returns are free.")
    unanswered = session.prepare(
        "And a smoker?", tools=[{"type": "function", "function": {"name": "zorblatt"}}]
    )
    age(agent, cypher, 10)
    api.edit(fact, "Keeps wasps.")
    new = user.say("And a veil?")
    keep(agent, promptDays=7)
    run(agent)

    turn = api.node(
        old["id"],
        f"""promptExpiredAt manifest {{ at }} uses {{ score }} reply {{ text }}
          whyNot(memoryId: "{fact["id"]}") {{ detail }}""",
    )
    assert (turn["manifest"], turn["uses"], turn["reply"]) == (None, [], {"text": "Returns are free."})
    assert f"expired on {turn['promptExpiredAt'][:10]}" in turn["whyNot"]["detail"]
    api.edit(policy, "Returns are free for a month.")
    assert api.node(policy["id"], "expiredInjectionCount injections { totalCount }") == {
        "expiredInjectionCount": 2,
        "injections": {"totalCount": 1},
    }
    assert "Its prompts expired on" in session.read("verify { detail }")["verify"]["detail"]
    assert (holders_of(cypher, "zorblatt"), "Part" in holders_of(cypher, "Keeps bees")) == (set(), False)
    assert api.node(new["id"], "manifest { messages }")["manifest"]["messages"] == new["manifest"]["messages"]
    assert (
        "expired"
        in api.refusal("turnComplete", input={"turnId": unanswered["id"], "reply": "Yes."})["message"]
    )
    assert "hive" in prompt_text(user.ask("Can I return the hive?"))
    assert broken(api) == []


def test_an_expired_transcript_leaves_only_quotes_on_every_server(serve, api, agent, user, cypher):
    session = user.session()
    session.say("What a zorblatt day. I live in Quito. Zorblatt!", "Zorblatt indeed.")
    session.say("Is zorblatt a word?")
    noted = session.say("Any zorblatt tyres?")
    api.do("noteAdd", "note { id }", turnId=noted["id"], text="Too curt.")
    age(agent, cypher, 10)
    other = Agent(serve(), agent.id)
    assert "zorblatt" in str(
        other.api('query ($id: ID!) { user(id: $id) { recall(query: "zorblatt") { text } } }', id=user.id)
    )
    assert Searcher(agent)("zorblatt")
    [before] = user.facts("id text extractedAt { quote start turn { id } }")
    keep(agent, transcriptDays=7)
    run(agent)

    assert user.facts("id text extractedAt { quote start turn { id } }") == [before]
    assert (holders_of(cypher, "zorblatt"), Searcher(agent)("zorblatt")) == (set(), [])
    assert session.turns("index userMessage { text } reply { text } notes { text }") == [
        {
            "index": 1,
            "userMessage": {"text": "█" * 21 + before["extractedAt"]["quote"]},
            "reply": {"text": "[expired]"},
            "notes": [],
        },
        {
            "index": 3,
            "userMessage": {"text": "[expired]"},
            "reply": {"text": "[expired]"},
            "notes": [{"text": "Too curt."}],
        },
    ]
    prompt = prompt_text(other.session("LIVE", "ana").prepare("Where do I live?"))
    assert ("Lives in Quito." in prompt, "zorblatt" in prompt.lower(), "█" in prompt) == (True, False, False)
    assert "expired" in api.refusal("sessionReprocess", id=session.id)["message"]
    assert agent.read("jobs(first: 200) { nodes { subject { id } } }")["jobs"]["nodes"]
    api.act("factErase", before)
    assert ("Message" in holders_of(cypher, "Quito"), broken(api)) == (False, [])


@pytest.mark.parametrize("restored", [False, True])
def test_the_words_of_a_request_to_forget_stay_until_the_memory_is_erased(api, agent, user, cypher, restored):
    user.say("I live in Quito.")
    [fact] = user.facts("id")
    user.say("What a zorblatt day. Forget that I live in Quito.")
    if restored:
        api.act("factRestore", fact)
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    run(agent)

    history = api.node(fact["id"], "history { reason { quote } }")["history"]
    assert [each["reason"]["quote"] for each in history if each["reason"]] == ["Forget that I live in Quito."]
    assert (holders_of(cypher, "zorblatt"), broken(api)) == (set(), [])
    api.act("factErase", fact)
    assert (holders_of(cypher, "Quito"), broken(api)) == (set(), [])


def test_nothing_is_learned_from_an_expired_turn_and_the_refusal_names_the_callers_field(
    api, agent, user, cypher
):
    turn = user.session().say(f"I play the cello. {UNSURE[0]}")
    agent.settle()
    held = propose(api, turn, UNSURE[1], UNSURE[0])
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    run(agent)

    refusals = (
        api.refusal("factPropose", input=proposal(turn, "Plays the cello.", "I play the cello.")),
        api.refusal("claimAccept", id=held["id"]),
    )
    assert [each["field"] for each in refusals] == ["turnId", "id"], refusals


def test_a_newer_prompt_stays_whole_and_what_it_held_goes_with_it(api, agent, user, cypher):
    user.say("Is a zorblatt frame good on gravel?", "It is.")
    age(agent, cypher, 10)
    new = user.say("Tell me about that zorblatt frame.")
    before = api.node(new["id"], WHOLE_PROMPT)
    assert "gravel" in str(before)
    keep(agent, transcriptDays=7)
    run(agent)

    assert (api.node(new["id"], WHOLE_PROMPT), broken(api)) == (before, [])
    assert "Message" not in holders_of(cypher, "gravel")
    age(agent, cypher, 10)
    run(agent)
    assert counts(cypher, "Turn", "Message", "Manifest", "SessionSummary", "Usage", "SearchEntry") == [0] * 6
    assert (holders_of(cypher, "zorblatt"), broken(api)) == (set(), [])


@pytest.mark.parametrize("policy", ["promptDays", "transcriptDays"])
@pytest.mark.parametrize("headers", [{}, {"X-Rastro-Session": "chat-1"}])
def test_a_client_that_resends_an_expired_conversation_goes_on_with_it(
    api, agent, model, cypher, policy, headers
):
    def ask(*said):
        messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]
        request = {"model": agent.id, "user": "ana", "messages": messages}
        api.http.post("/v1/chat/completions", json=request, headers=headers).raise_for_status()
        return [own_words(each) for each in model.requests["chat"][-1]["messages"][1:]]

    said = ["I live in Quito.", "Noted.", "Any tyres?", "Noted.", "Any bells?"]
    ask(*said[:1])
    ask(*said[:3])
    age(agent, cypher, 10)
    keep(agent, **{policy: 7})
    run(agent)

    assert (ask(*said), broken(api)) == (said, [])


def test_an_inactive_user_is_erased_and_deleted_but_not_one_who_taught_or_was_given_a_fact(
    api, agent, cypher
):
    gone, teacher, given = (agent.user(name) for name in ("gone", "teacher", "given"))
    teacher.session("TRAINING").say("We close on Sundays.")
    gone.say("I live in Quito.")
    gone.say("I'm allergic to peanuts.")
    api.act("factErase", gone.facts()[1])
    age(agent, cypher, 100)
    given.add_fact("Keeps bees.")
    gone.session("TEST").end()
    keep(agent, inactiveUserDays=90)
    assert agent.read("retentionPreview { inactiveUserCount }")["retentionPreview"] == {
        "inactiveUserCount": 1
    }
    run(agent)

    assert [
        each["externalId"] for each in agent.read("users { nodes { externalId } }")["users"]["nodes"]
    ] == ["teacher", "given"]
    erasures = agent.read("erasures { nodes { author subject { id } possibleParaphrases { id } } }")[
        "erasures"
    ]["nodes"]
    assert [each["author"] for each in erasures] == ["admin", "retention"]
    left = cypher(
        "MATCH (n {owner_id: $id}) WHERE NOT n:Event|Job|Change RETURN labels(n)[0] AS label, n.id AS id",
        id=gone.id,
    )
    assert {each["id"] for each in left} == {f"counter_{gone.id}", erasures[0]["subject"]["id"]}
    assert agent.knowledge("expiredInjectionCount extractedAt { quote }") == [
        {"expiredInjectionCount": 2, "extractedAt": {"quote": "We close on Sundays."}}
    ]
    assert agent.read("jobs(first: 200) { nodes { subject { id } } }")["jobs"]["nodes"]
    assert broken(api) == []


@pytest.mark.parametrize(
    ("when", "tampering", "found"),
    [
        ("before", "MATCH (m:Manifest) SET m.token_count = 1", "altered before it expired"),
        ("after", "MATCH (m:Message {role: 'USER'}) SET m.text = 'I live in Loja.'", "text was changed"),
        ("after", "MATCH (m:Message {role: 'ASSISTANT'}) DETACH DELETE m", "changed or removed"),
        ("after", "MATCH (s:Session) SET s.transcript_expired_at = null", "no good seal"),
        (
            "instead",
            "MATCH (s:Session), (m:Manifest) SET s.prompts_expired_at = datetime() DETACH DELETE m",
            "no expiry did",
        ),
    ],
)
def test_tampering_cannot_pass_for_an_expiry_or_hide_behind_one(
    api, agent, user, cypher, when, tampering, found
):
    user.say("I live in Quito.")
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    if when == "before":
        cypher(tampering)
    if when != "instead":
        run(agent)
    if when != "before":
        cypher(tampering)

    [detail] = broken(api)
    assert found in detail


def test_a_store_with_everything_expires_keeps_every_quote_and_can_be_exported(
    serve, model, cypher, tmp_path
):
    ana = use_everything(serve, model, tmp_path)
    agent, quotes = (
        ana.agent,
        "text sources { nodes { quote tool } } allMetadata history { reason { quote } }",
    )
    age(agent, cypher, 10)
    before = ana.facts(quotes), agent.knowledge(quotes)
    keep(agent, transcriptDays=7)
    run(agent)

    assert ((ana.facts(quotes), agent.knowledge(quotes)), broken(ana.api)) == (before, [])
    assert counts(cypher, "Manifest", "SessionSummary", "Reference") == [0, 0, 0]
    agent.read("""reviews(state: KEPT) { nodes { text source { quote } } } doubts { nodes { score } }
      notes { nodes { trainingExample } } memoryHealth { neverSent { totalCount } }""")
    assert "gravel" in prompt_text(ana.ask("Which tyres for my bike?"))

    with (file := tmp_path / "export.jsonl").open("w") as out:
        ana.api.server.call(lambda services: Export(services, agent.id, None, out.write).run(silent))
    ana.api.server.stop()
    cypher("MATCH (node) WHERE NOT node:Installation DETACH DELETE node")
    api = serve()
    api.server.services.trace_key = b"another installation's"

    async def load(services):
        await Loading(services, StagedExport.of(file, silent), silent).run(dry_run=False)

    api.server.call(load)
    assert broken(api) == []
