import asyncio

from memory_graph.store import migrations
from memory_graph.store.database import connect


def test_processes_that_start_together_migrate_one_at_a_time(login, cypher, monkeypatch):
    steps, run_step = [], migrations._run_step

    async def counted(database, step):
        steps.append(step)
        await run_step(database, step)

    async def start():
        async with connect(login, None) as database:
            await migrations.migrate(database)
            return await migrations.stored_format(database)

    async def start_together():
        return await asyncio.gather(start(), start(), start())

    monkeypatch.setattr(migrations, "_run_step", counted)
    cypher("MATCH (installation:Installation) SET installation.format = 0")

    assert asyncio.run(start_together()) == [migrations.FORMAT] * 3
    assert len([step for step in steps if "CONSTRAINT agent_id" in step]) == 1
    assert cypher("MATCH (each:Installation) RETURN count(each) AS nodes") == [{"nodes": 1}]
