import asyncio

import pytest

from memory_graph.store.first_runs import FirstRuns


async def entered(runs, name):
    async with runs.turn(name):
        return True


@pytest.mark.parametrize("ending", [None, LookupError], ids=["succeeds", "fails"])
def test_callers_wait_for_a_statements_first_run_however_it_ends_and_never_again(ending):
    async def race():
        runs = FirstRuns(patience_seconds=600)
        first = runs.turn("a")
        await first.__aenter__()
        second = asyncio.create_task(entered(runs, "a"))
        assert await asyncio.create_task(entered(runs, "b"))
        assert not second.done()

        await first.__aexit__(ending, ending and ending(), None)
        assert await second
        async with runs.turn("a"):
            assert await entered(runs, "a")

    asyncio.run(asyncio.wait_for(race(), 60))


def test_a_first_run_that_is_stuck_holds_up_the_others_only_for_a_while():
    async def race():
        runs = FirstRuns(patience_seconds=0.01)
        async with runs.turn("a"):
            return await entered(runs, "a")

    assert asyncio.run(asyncio.wait_for(race(), 60))
