"""Neo4j is read-committed, so a node can be deleted between being found and being read."""

from concurrent.futures import ThreadPoolExecutor

from memory_graph.background.lanes import overdue_jobs
from memory_graph.background.reports import JOBS

COPY_JOB = """MATCH (job:Job) WITH job LIMIT 1 UNWIND range(1, 200) AS n
CREATE (:Counter {owner_id: 'copy' + n, copy: true}), (copy:Job)
SET copy = job {.*, id: job.id + n, key: null, owner_id: 'copy' + n, place: 'a', due_at: datetime(), copy: true}"""


def test_jobs_that_are_deleted_while_they_are_read_are_left_out(serve, cypher):
    user = serve(sweep_seconds=3600).agent().user()
    user.say("I live in Quito.")

    def come_and_go():
        for _ in range(40):
            cypher(COPY_JOB)
            cypher("MATCH (node {copy: true}) DELETE node")

    async def read(services):
        listed = [job async for job in JOBS.every(services.database, user.agent.id, states=["DONE"])]
        return len(listed), len(await overdue_jobs(services))

    with ThreadPoolExecutor() as pool:
        churning, counts = pool.submit(come_and_go), []
        while not churning.done():
            counts.append(user.api.server.call(read))
        churning.result()

    assert all(max(seen) > 1 for seen in zip(*counts, strict=True))
