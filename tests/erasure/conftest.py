from functools import partial

import pytest

from tests.support.store import holders_of


@pytest.fixture
def holders(cypher):
    return partial(holders_of, cypher)


@pytest.fixture
def broken_sessions(api, cypher):
    def find():
        ids = [row["id"] for row in cypher("MATCH (s:Session) RETURN s.id AS id")]
        results = [api.node(id, "verify { intact detail }")["verify"] for id in ids]
        return [each["detail"] for each in results if not each["intact"]]

    return find
