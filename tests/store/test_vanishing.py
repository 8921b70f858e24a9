"""Neo4j is read-committed, so a node can be deleted between being found and being read."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import ValidationError

from memory_graph.model.base import surviving
from memory_graph.queue.lanes import overdue_jobs
from memory_graph.queue.reports import JOBS
from memory_graph.store.nodes import parse_node

COPY_JOB = """MATCH (job:Job) WITH job LIMIT 1 UNWIND range(1, 200) AS n
CREATE (:Counter {owner_id: 'copy' + n, copy: true}), (copy:Job)
SET copy = job {.*, id: job.id + n, key: null, owner_id: 'copy' + n,
  place: 'a' + n, due_at: datetime(), copy: true}"""
DELETE_COPIES = "MATCH (node {copy: true}) DELETE node"


def test_jobs_that_are_deleted_while_they_are_read_are_left_out(serve, cypher):
    user = serve(sweep_seconds=3600).agent().user()
    user.say("I live in Quito.")

    async def listed(services):
        return len([job async for job in JOBS.every(services.database, user.agent.id, states=["DONE"])])

    async def overdue(services):
        return len(await overdue_jobs(services))

    def come_and_go():
        for _ in range(20):
            cypher(COPY_JOB)
            cypher(DELETE_COPIES)

    for read in listed, overdue:
        without = user.api.server.call(read)
        cypher(COPY_JOB)
        assert user.api.server.call(read) == without + 200
        cypher(DELETE_COPIES)

        with ThreadPoolExecutor() as pool:
            churning = pool.submit(come_and_go)
            while not churning.done():
                assert user.api.server.call(read) >= without
            churning.result()
        assert user.api.server.call(read) == without


@pytest.mark.parametrize("label", ["Job", "Note", "ApiKey", "Turn", "Message"])
def test_a_node_that_was_read_in_part_is_left_out_and_a_damaged_one_is_not(api, user, cypher, label):
    turn = user.session().say("I live in Quito.")
    api.do("noteAdd", "note { id }", turnId=turn["id"], text="Too curt.")
    api.with_key("RUNTIME", user.agent)
    [row] = cypher(f"MATCH (node:{label}) RETURN properties(node) AS whole LIMIT 1")
    whole = row["whole"]
    time = "at" if label in ("Turn", "Message") else "created_at"
    parts = [{}, {time: whole[time]}, {"id": whole["id"], "agent_id": whole["agent_id"]}]

    assert [node.id for node in surviving(parse_node, [*parts, whole])] == [whole["id"]]
    with pytest.raises(ValidationError):
        list(surviving(parse_node, [whole | {time: "never"}]))
