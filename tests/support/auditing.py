"""Verifying every session."""

from memory_graph.traces.audit import audit


def broken(api):
    """What is wrong with each session that does not verify."""

    async def check(services):
        results = [each async for _, each in audit(services.database, services.trace_key, None, None)]
        assert results
        return [each.detail for each in results if not each.intact]

    return api.server.call(check)
