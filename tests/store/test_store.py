import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from importlib.resources import files
from types import SimpleNamespace

import neo4j
import pytest

import cypher as statements
from memory_graph.model.errors import StartupError
from memory_graph.store.database import connect, writes
from memory_graph.store.migrations import FORMAT

FOLDERS = [entry.name for entry in files("cypher").iterdir() if entry.is_dir() and entry.name[0] != "_"]
OVER_THE_WHOLE_STORE = ("migrations", "whole_store")
NAMES = [
    name for folder in FOLDERS if folder not in OVER_THE_WHOLE_STORE for name in statements.names(folder)
]
SCANS_BY_DESIGN = {"store/read_format"}
ASKS_THE_SERVER = {"store/find_other_users"}
ONLY_LOCKS = {
    "archive/list_owned_nodes",
    "cache/read_changes",
    "doubts/read_turn_to_correct",
    "erasure/read_owner_texts",
    "events/count_undelivered",
    "extraction/lock_claims",
    "memories/read_changed_items",
    "retention/read_inherited",
    "retention/read_prompts",
    "store/read_session_position",
    "store/read_turn_position",
    "traces/read_chain",
    "traces/read_turn_for_uses",
}


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


def test_every_statement_says_what_it_is_for_and_starts_from_an_index(api, login):
    options = {"notifications_min_severity": "OFF", "telemetry_disabled": True}
    with neo4j.GraphDatabase.driver(login.uri, auth=(login.user, login.password), **options) as driver:
        summaries = {
            name: driver.execute_query(f"EXPLAIN {statements.statement(name)}").summary for name in NAMES
        }
    plans = {name: summary.plan for name, summary in summaries.items()}

    assert [name for name in NAMES if not statements.statement(name).startswith("// ")] == []
    scanning = {name for name, plan in plans.items() if any("Scan" in each for each in operators(plan))}
    assert scanning <= SCANS_BY_DESIGN
    # Retries and the disk's floor go by `writes`, and a retry counts on a statement being one transaction.
    writing = {name for name, summary in summaries.items() if summary.query_type != "r"}
    assert {
        name for name in NAMES if writes(statements.statement(name))
    } == writing - ONLY_LOCKS - ASKS_THE_SERVER
    assert [
        name for name, plan in plans.items() if any("Transaction" in each for each in operators(plan))
    ] == []


def test_every_node_has_its_id_and_agent_and_native_times(user, cypher):
    user.say("I live in Quito.", "I'll send you the map tomorrow.")
    user.ask("Any trails in Quito?")

    assert cypher("MATCH (n) WHERE n.id IS NULL OR n.agent_id IS NULL RETURN labels(n)") == []
    assert cypher(
        """MATCH (n {agent_id: $id}) UNWIND keys(n) AS key
           WITH n, key WHERE key = 'at' OR key ENDS WITH '_at' RETURN DISTINCT valueType(n[key]) AS type""",
        id=user.agent.id,
    ) == [{"type": "ZONED DATETIME NOT NULL"}]


def test_an_interrupted_migration_is_run_again_and_a_newer_format_is_refused(serve, user, cypher):
    user.say("I live in Quito.")
    try:
        cypher("MATCH (i:Installation) SET i.format = $n", n=FORMAT + 1)
        with pytest.raises(StartupError, match="Upgrade Rastro"):
            serve()
    finally:
        cypher("MATCH (i:Installation) SET i.format = 0")
        serve()

    assert cypher("MATCH (i:Installation) RETURN i.format AS format") == [{"format": FORMAT}]
    assert user.statuses() == {"Lives in Quito.": "ACTIVE"}


def test_a_request_outwaits_a_lock_that_is_held_past_neo4js_own_patience(user, login):
    options = {"auth": (login.user, login.password), "telemetry_disabled": True}
    with neo4j.GraphDatabase.driver(login.uri, **options) as driver, ThreadPoolExecutor() as pool:
        with driver.session() as session, session.begin_transaction() as holder:
            holder.run(
                "MATCH (c:Counter {owner_id: $id}) SET c.lock = true REMOVE c.lock", id=user.id
            ).consume()
            adding = pool.submit(user.add_fact, "Rides a tandem.")
            assert wait([adding], 25).not_done  # The embedded server gives up after 20 seconds.

        assert adding.result()["text"] == "Rides a tandem."


def test_another_trace_key_refuses_to_start(api, serve):
    with pytest.raises(StartupError, match="RASTRO_TRACE_KEY"):
        serve(trace_key="another")


def test_another_embedding_model_refuses_to_start(api, serve, embedder):
    with pytest.raises(StartupError, match="RASTRO_EMBEDDING_MODEL=english"):
        serve(embedder=SimpleNamespace(name="multilingual", embed=embedder.embed))


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [({"password": "not-the-password"}, "RASTRO_NEO4J_PASSWORD"), ({"uri": "localhost"}, "bolt://host")],
)
def test_a_wrong_login_says_what_to_check(login, wrong, advice):
    async def open_it():
        async with connect(replace(login, **wrong)):
            pass

    with pytest.raises(StartupError, match=advice):
        asyncio.run(open_it())
