"""Every GraphQL operation that the client sends."""

_FACT = "id text metadata tags status provenance essential revision learnedAt lastSeenAt"
_HIT = "text score metadata item { __typename id }"
_ERRORS = "userErrors { code message field }"
_PAGE = "first: 200, after: $after"
_MORE = "pageInfo { hasNextPage endCursor }"

OWN_AGENT = "{ viewer { agent { id name } } }"
AGENTS = f"query ($after: String) {{ agents({_PAGE}) {{ nodes {{ id name }} {_MORE} }} }}"

ADD = f"""mutation ($input: MemoryAddInput!) {{
  memoryAdd(input: $input) {{ facts {{ {_FACT} }} session {{ id }} {_ERRORS} }} }}"""
SEARCH = f"""mutation ($input: MemorySearchInput!) {{
  memorySearch(input: $input) {{ results {{ {_HIT} }} {_ERRORS} }} }}"""
RECALL = f"""query ($agentId: ID!, $user: String!, $query: String!, $limit: Int!, $filter: RecallFilter) {{
  agent(id: $agentId) {{ user(externalId: $user) {{
    recall(query: $query, limit: $limit, filter: $filter) {{ {_HIT} }} }} }} }}"""

FACTS = f"""query ($agentId: ID!, $user: String!, $metadata: JSON, $after: String) {{
  agent(id: $agentId) {{ user(externalId: $user) {{
    facts(status: [ACTIVE, STALE, ARCHIVED], metadata: $metadata, {_PAGE}) {{
      nodes {{ {_FACT} quarantined }} {_MORE} }} }} }} }}"""
FACT = f"query ($id: ID!) {{ fact(id: $id) {{ {_FACT} deletedAt }} }}"
EDIT = f"""mutation ($id: ID!, $text: String!) {{
  factEdit(id: $id, text: $text) {{ fact {{ {_FACT} }} {_ERRORS} }} }}"""
UPDATE = f"""mutation ($id: ID!, $input: FactUpdateInput!) {{
  factUpdate(id: $id, input: $input) {{ fact {{ {_FACT} }} {_ERRORS} }} }}"""
DELETE = f"mutation ($id: ID!) {{ factDelete(id: $id) {{ {_ERRORS} }} }}"
HISTORY = """query ($id: ID!) {
  fact(id: $id) { history { kind recordedAt author revision } revisions { number text } } }"""

_OF_A_FACT = """query ($id: ID!, $after: String) {{
  fact(id: $id) {{ {}({}) {{ nodes {{ {} turn {{ id at }} }} {} }} }} }}"""
SOURCES = _OF_A_FACT.format("sources", _PAGE, "quote", _MORE)
INJECTIONS = _OF_A_FACT.format("injections", _PAGE, "text", _MORE)
USES = _OF_A_FACT.format("uses", _PAGE, "relation quote", _MORE)

START = f"mutation ($input: SessionStartInput!) {{ sessionStart(input: $input) {{ session {{ id }} {_ERRORS} }} }}"
SESSION = "query ($id: ID!) { session(id: $id) { user { externalId } } }"
PREPARE = f"""mutation ($input: TurnInput!) {{
  turnPrepare(input: $input) {{ turn {{ id manifest {{ messages }} }} {_ERRORS} }} }}"""
COMPLETE = f"mutation ($input: TurnCompleteInput!) {{ turnComplete(input: $input) {{ {_ERRORS} }} }}"
