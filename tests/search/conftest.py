import pytest

from tests.support.searching import Searcher


@pytest.fixture
def search(agent):
    return Searcher(agent)
