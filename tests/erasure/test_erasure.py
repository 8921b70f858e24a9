import json
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from memory_graph.cache.working_set import Changes
from memory_graph.erasure.erasing import erase_user
from tests.support.api import Api, Session, eventually, prompt_text
from tests.support.model import Reply, fact

TALLY = "messageCount memoryCount derivedCount partCount noteCount referenceCount sessionCount"
TRACE = """text deletedAt erasure { author subject { id } } revisions { text } extractedAt { quote turn { index } }
    injections { nodes { text turn { manifest { messages tools } } } }"""


def spread_everywhere(api, user):
    """A fact that has been injected, echoed, noted, summarised, harvested and edited."""
    user.imported("I live in Quito. I'm allergic to zorblatt.", "Allergic to zorblatt, got it.")
    [allergy] = user.facts(arguments='text: "zorblatt"')
    api.do("factUpdate", "fact { id }", id=allergy["id"], input={"essential": False})
    api.do("harvestRun", "agent { id }", agentId=user.agent.id)
    user.agent.settle()
    session = user.session()
    steps = [
        {
            "role": "ASSISTANT",
            "toolCalls": [{"id": "1", "name": "find", "arguments": '{"q": "allergic to zorblatt"}'}],
        },
        {"role": "TOOL", "toolCallId": "1", "text": '{"found": "Tips if you are\\nallergic to zorblatt"}'},
    ]
    turn = session.prepare("What am I allergic to?", tools=[{"type": "function"}])
    found = [{"name": "Allergic to zorblatt", "kind": "post", "locator": "/allergic-to-zorblatt"}]
    session.complete(turn, "You are allergic to zorblatt.", steps=steps, references=found)
    session.say("Thanks", "Mind that allergic reaction!")
    api.do(
        "noteAdd", "note { id }", turnId=turn["id"], text="Is allergic to zorblatt: good.", betterReply="Ok"
    )
    session.end()
    api.do("factUpdate", "fact { id }", id=allergy["id"], input={"tags": ["zorblatt"]})
    return api.edit(allergy, "Is very allergic to zorblatt.")


def test_an_erased_fact_is_in_no_property_and_its_traces_still_resolve(api, user, holders, broken_sessions):
    allergy = spread_everywhere(api, user)
    user.agent.settle()
    api.act("factDelete", allergy)
    user.agent.settle()
    assert holders("zorblatt") >= {
        *("Fact", "Revision", "Change", "Message", "Part", "Note", "Reference", "SessionSummary", "Portrait")
    }
    listed = f"{TALLY} possibleParaphrases {{ ... on Message {{ text }} }}"
    preview = api(f"query ($id: ID!) {{ erasurePreview(id: $id) {{ {listed} }} }}", id=allergy["id"])
    assert "Message" in holders("zorblatt")
    erased = api.do("factErase", f"fact {{ erasure {{ {listed} }} }}", id=allergy["id"])
    user.agent.settle()

    assert holders("zorblatt") == set()
    assert erased["erasure"] == preview
    assert {"text": "Mind that allergic reaction!"} in preview["possibleParaphrases"]
    trace = api.node(allergy["id"], TRACE)
    assert trace["erasure"] == {"author": "admin", "subject": {"id": allergy["id"]}}
    assert {trace["text"], *(each["text"] for each in trace["revisions"] + trace["injections"]["nodes"])} == {
        "[erased]"
    }
    assert set(trace["extractedAt"]["quote"]) == {"█"}
    assert broken_sessions() == []
    assert user.facts("text extractedAt { quote }") == [
        {"text": "Lives in Quito.", "extractedAt": {"quote": "I live in Quito"}}
    ]
    assert user.read("portraits(first: 1) { nodes { text } }")["portraits"]["nodes"] == [
        {"text": "Lives in Quito."}
    ]
    assert "Quito" in user.read("trajectory { text }")["trajectory"]["text"]
    assert "Mind that" not in prompt_text(user.ask("Any allergic reaction to mind?"))


def test_an_erased_fact_cannot_be_restored_edited_or_extracted_again(api, user, holders, cypher):
    said = "My dog is called Zanzibar.", "How is Zanzibar?"
    session = user.imported(*said, externalId="1")
    [dog] = user.facts()
    api.act("factErase", dog)
    session.reprocess()
    assert user.imported(*said, externalId="1").id == session.id

    assert (holders("zanzibar"), user.facts(), user.facts(arguments="deleted: true")) == (set(), [], [])
    assert api.refusal("factRestore", id=dog["id"])["code"] == "CONFLICT"
    assert "erased" in api.refusal("factEdit", id=dog["id"], text="Has a cat.")["message"]
    assert api.act("factErase", dog)["text"] == "[erased]"
    vectors = cypher(
        "MATCH (n:Item) WHERE n.erasure_id IS NOT NULL RETURN coalesce(n.vector, n.vectors) AS v"
    )
    assert {byte for row in vectors for byte in row["v"] or b""} == {0}


def test_a_new_message_after_a_failed_and_redacted_one_is_no_retry(api, user, model):
    session, allergy = user.session(), user.add_fact("Is allergic to zorblatt.")
    model.script("chat", Reply(status=500))
    api.refusal("chat", input=session.input("I'm allergic to zorblatt."))
    api.act("factErase", allergy)

    assert session.chat("Hello?")["userMessage"] == {"text": "Hello?"}


def test_a_paraphrase_can_be_redacted_afterwards(api, user, holders, broken_sessions):
    user.say("I'm allergic to zorblatt.", "No zorblatt, then.")
    [allergy] = user.facts()
    api.act("factErase", allergy)
    assert holders("zorblatt") == {"Message", "Item"}
    api.do("factErase", "fact { id }", id=allergy["id"], alsoRedact=["Zorblatt"])

    assert (holders("zorblatt"), broken_sessions()) == (set(), [])
    assert api.refusal("factErase", id=allergy["id"], alsoRedact=["the"])["field"] == "alsoRedact.0"


def test_agent_knowledge_is_erased_from_every_users_sessions(api, agent, holders, broken_sessions):
    agent.session("TRAINING").say("Refunds go through the zorblatt desk.")
    for name in ("ana", "ben"):
        session = agent.user(name).session()
        session.say("How do I get a refund?", "Refunds go through the zorblatt desk, sorry.")
        session.end()
    [policy] = agent.knowledge("id")
    api.act("factErase", policy)
    agent.settle()

    assert (holders("zorblatt"), broken_sessions()) == (set(), [])
    assert session.turns("userMessage { text }") == [{"userMessage": {"text": "How do I get a refund?"}}]


def test_no_other_servers_cache_brings_it_back(api, serve, user, holders):
    session = user.session()
    session.say("I'm allergic to zorblatt.")
    other = Session(type(user.agent)(serve(), user.agent.id), session.id)
    assert "zorblatt" in prompt_text(other.say("What am I allergic to?"))
    api.act("factErase", user.facts()[0])

    assert "zorblatt" not in prompt_text(other.say("What am I allergic to?"))
    assert holders("zorblatt") == set()


def test_no_running_job_or_model_call_brings_it_back(modelled_user, model, holders):
    user, api, gate = modelled_user, modelled_user.api, threading.Event()
    model.script("extractor", fact("Is allergic to zorblatt."))
    user.say("I'm allergic to zorblatt.")
    late = json.dumps(fact("Is badly allergic to zorblatt."))
    model.script("extractor", Reply(late, gate=gate))
    model.script("chat", Reply("You are allergic to zorblatt.", gate=gate))
    session = user.session()
    session.complete(session.prepare("I am badly allergic to zorblatt, you know."))
    with ThreadPoolExecutor() as pool:
        chatting = pool.submit(Api(api.url).refusal, "chat", input=session.input("What am I allergic to?"))
        eventually(lambda: len(model.requests["extractor"]) == 2 and model.requests["chat"])
        api.act("factErase", user.facts()[0])
        gate.set()
        assert "erased" in chatting.result()["message"]
    user.agent.settle()

    assert holders("zorblatt") == set()
    assert user.agent.read("failedJobCount") == {"failedJobCount": 0}


def test_a_job_whose_user_is_erased_under_it_logs_no_error(modelled_user, model, caplog):
    user, gate, jobs = modelled_user, threading.Event(), modelled_user.api.server.services.metrics.registry
    session = user.session()
    session.say("Hello")
    model.script("writer", Reply('{"prose": "They said hello."}', gate=gate))
    user.api.do("sessionEnd", "session { id }", id=session.id)
    eventually(lambda: model.requests["writer"])

    user.api.do("userErase", "user { id }", id=user.id)
    gate.set()
    eventually(lambda: jobs.get_sample_value("rastro_job_seconds_count", {"kind": "POST_PROCESSING"}))

    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


def test_erasing_a_user_leaves_nothing_of_theirs_and_all_of_anothers(
    api, agent, cypher, holders, broken_sessions
):
    policy = agent.add_fact("Returns take a week.")
    ana = agent.user(
        "zorblatt-1", name="Ana Zorblatt", email="ana@zorblatt.example", timeZone="America/Guayaquil"
    )
    spread_everywhere(api, ana)
    ana.imported(
        {"role": "USER", "text": "Hi", "name": "Zorblatt", "externalId": "zorblatt"}, externalId="zorblatt"
    )
    token, waiting = api.with_key("END_USER", agent, ana, name="zorblatt"), ana.ask("Is zorblatt safe?")
    ben = agent.user("ben")
    ben.say("I live in Lima.")
    bens = "MATCH (n) WHERE $id IN [n.id, n.owner_id] RETURN properties(n) AS n ORDER BY n.id"
    before = cypher(bens, id=ben.id)
    assert api.refusal("userErase", id="")["code"] == "NOT_FOUND"
    erased = api.do("userErase", "user { externalId email erasure { sessionCount } }", id=ana.id)

    assert erased == {"externalId": "[erased]", "email": None, "erasure": {"sessionCount": 4}}
    assert [word for word in ("zorblatt", "quito", "guayaquil", "allergic") if holders(word)] == []
    assert (cypher(bens, id=ben.id), broken_sessions()) == (before, [])
    received = api.node(
        policy["id"], "injections { nodes { turn { userMessage { text } manifest { tools messages } } } }"
    )
    said = [each["turn"]["userMessage"]["text"] for each in received["injections"]["nodes"]]
    assert said == ["[erased]"] * 3 + ["I live in Lima."]
    assert (
        api.refusal("turnComplete", input={"turnId": waiting["id"], "reply": "zorblatt"})["code"]
        == "CONFLICT"
    )
    assert api.refusal("trajectoryEdit", userId=ana.id, text="Zorblatt")["code"] == "CONFLICT"
    assert api.refusal("userUpdate", id=ana.id, input={"name": "Zorblatt"})["code"] == "NOT_FOUND"
    assert token.send("{ viewer { role } }")["errors"][0]["extensions"] == {"code": "UNAUTHENTICATED"}
    assert agent.read("users { totalCount nodes { id } }")["users"] == {
        "totalCount": 1,
        "nodes": [{"id": ben.id}],
    }
    assert agent.user("zorblatt-1").facts() == []


def test_erasing_an_agent_leaves_only_tombstones(api, user, holders, broken_sessions):
    agent = api.agent(name="Zorblatt", instructions="Sell zorblatt.", memoryGuidance="zorblatt")
    agent.session("TRAINING").say("Refunds go through the zorblatt desk.")
    spread_everywhere(api, agent.user())
    api.with_key("BUILDER", agent, name="zorblatt")
    user.say("I live in Lima.")
    for _ in range(2):
        assert api.do("agentErase", "agent { name erasures { totalCount } }", id=agent.id) == {
            "name": "[erased]",
            "erasures": {"totalCount": 1},
        }

    assert (holders("zorblatt"), broken_sessions()) == (set(), [])
    assert api("{ agents { nodes { id } } }")["nodes"] == [{"id": user.agent.id}]
    assert user.statuses() == {"Lives in Lima.": "ACTIVE"}
    for mode, name in (("LIVE", "new"), ("TEST", None)):
        assert api.refusal("sessionStart", input={"agentId": agent.id, "mode": mode, "userExternalId": name})
    assert api.refusal("factAdd", input={"agentId": agent.id, "text": "Hello."})["code"] == "CONFLICT"


@pytest.mark.parametrize(
    "tampering",
    [
        "MATCH (m:Message) WHERE m.erasure_id IS NOT NULL SET m.text = 'I love wool.'",
        "MATCH (e:Erasure) DELETE e",
        "MATCH (e:Erasure) SET e.author = 'someone else'",
        "MATCH (e:Erasure), (m:Message {text: 'Noted.'}) SET m.text = '[erased]', m.salt = null, m.erasure_id = e.id",
    ],
    ids=range(4),
)
def test_a_blank_with_no_true_record_is_tampering(api, user, cypher, broken_sessions, tampering):
    user.say("I'm allergic to wool.")
    api.act("factErase", user.facts()[0])
    cypher(tampering)

    assert broken_sessions() == ["The text was changed in a message of turn 1."]


def test_an_erasure_does_not_hide_earlier_tampering(api, user, cypher, broken_sessions):
    user.say("Hello")
    cypher("MATCH (m:Message {text: 'Noted.'}) SET m.text = 'Other.'")
    api.do("userErase", "user { id }", id=user.id)

    assert broken_sessions() == ["The text was changed in a message of turn 1."]


def test_a_users_export_has_every_node_of_theirs_and_nobody_elses_words(api, agent, user, cypher):
    agent.add_fact("Returns take a week.")
    spread_everywhere(api, user)
    agent.user("ben").say("I live in Lima.")
    download = api.http.get(f"/users/{user.id}/data.jsonl").text
    lines = [json.loads(line) for line in download.splitlines()]
    theirs = """MATCH (n) WHERE NOT n:Counter
        AND ($id IN [n.id, n.owner_id] OR EXISTS { ({owner_id: $id})-[:HAS_REVISION]->(n) })
        RETURN n.id AS id ORDER BY id"""

    assert sorted(line["properties"]["id"] for line in lines if "labels" in line) == [
        r["id"] for r in cypher(theirs, id=user.id)
    ]
    assert {"EXTRACTED_AT", "INJECTED_IN", "HARVESTED_FROM"} <= {line.get("relationship") for line in lines}
    assert [text for text in ("zorblatt", "Lima", "Returns take", "bike shop") if text in download] == [
        "zorblatt"
    ]


def test_work_that_was_under_way_leaves_nothing_of_an_erased_user_in_the_cache(api, user):
    user.say("I live in Quito.")

    async def erased_meanwhile(services):
        cache = services.working_sets
        held = await cache.current(user.id)
        await erase_user(services, user.id, "a key")
        without = cache.nbytes
        cache.advance(held, Changes(held.counter, held.counter + 1, held.withdrawals))
        assert (await cache.locked(services.database, user.id)).erased
        cache.advance(held, Changes(held.counter, held.counter + 1, held.withdrawals))
        return cache.nbytes - without

    assert api.server.call(erased_meanwhile) == 0


def test_a_server_does_not_go_on_holding_where_an_ended_or_erased_session_stood(api, user):
    ended, running, others = user.session(), user.session(), user.agent.user("ben").session()
    for session in ended, running, others:
        session.say("Hello")
    positions = api.server.services.positions

    ended.end()
    assert positions.take(ended.id) is None
    api.server.call(erase_user, user.id, "a key")
    assert positions.take(running.id) is None
    assert positions.take(others.id).session.id == others.id


def test_a_first_read_that_an_erasure_overtakes_is_not_cached(api, user):
    user.say("I live in Quito.")

    async def overtaken(services):
        async def stream(*arguments, **parameters):
            read = await services.database.stream(*arguments, **parameters)
            await erase_user(services, user.id, "a key")
            return read

        cache = services.working_sets
        cache.forget(user.id)
        stale = await cache.locked(SimpleNamespace(stream=stream), user.id)
        return bool(stale.messages), await cache.at_least(user.id, 0) is stale

    assert api.server.call(overtaken) == (True, False)
