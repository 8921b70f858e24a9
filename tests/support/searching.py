"""A builder's search, as tests use it."""

SEARCH = """query ($id: ID!, $query: String! = "", $filter: SearchFilter, $first: Int! = 20, $after: String) {
  agent(id: $id) { search(query: $query, filter: $filter, first: $first, after: $after) {
    approximate indexing pageInfo { hasNextPage endCursor }
    nodes { start end snippet { text matches } item { id ... on Message { text } ... on Memory { text } } }
  } } }"""


class Searcher:
    def __init__(self, agent):
        self.agent = agent

    def send(self, query, api=None, **variables):
        return (api or self.agent.api).send(SEARCH, id=self.agent.id, query=query, **variables)

    def page(self, query, **variables):
        return self.agent.api(SEARCH, id=self.agent.id, query=query, **variables)["search"]

    def __call__(self, query, **only):
        """The texts that have every word."""
        page = self.page(query, filter=only)
        return [] if page["approximate"] else [hit["item"]["text"] for hit in page["nodes"]]
