"""Whatever happens to a user's memory, each past moment reads as it was read at the time."""

from datetime import timedelta

from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

ROW = (
    "id text revision status provenance confidence tags quarantined learnedAt lastSeenAt expiresAt deletedAt"
)
STATE = f"""
  facts(first: 200, asOf: $at) {{ totalCount nodes {{ {ROW} supersededBy {{ id }} }} }}
  deleted: facts(deleted: true, asOf: $at) {{ nodes {{ {ROW} }} }}
  filtered: facts(text: "LIVES", status: [ACTIVE], last: 1, asOf: $at) {{ totalCount edges {{ cursor }} }}
  commitments(asOf: $at) {{ nodes {{ {ROW} state dueAt }} }}
  trajectory(asOf: $at) {{ {ROW} }}
  portrait(asOf: $at) {{ id text status }}
"""
SAID = [
    "I live in Quito.",
    "I moved to Lima.",
    "I love jazz.",
    "I can't stand jazz now.",
    "I'm allergic to wool.",
]
ACTIONS = [
    "say",
    "import",
    "promise",
    "edit",
    "tag",
    "factDelete",
    "factRestore",
    "factReinstate",
    "close",
    "harvest",
]


def act(user, action, n):
    api, facts = user.api, user.facts("id") + user.facts("id", "deleted: true")
    fact_id = facts[n % len(facts)]["id"] if facts else "fact_0"
    if action == "say":
        user.say(SAID[n])
    elif action == "import":
        user.imported(SAID[n], at=f"202{n}-01-01T00:00:00Z")
    elif action == "promise":
        user.say("Thanks", f"I'll send you map {n} tomorrow.")
    elif action == "edit":
        api.attempt("factEdit", id=fact_id, text=f"Has {n + 2} bikes.")
    elif action == "tag":
        api.attempt(
            "factUpdate", id=fact_id, input={"tags": [f"t{n}"], "expiresAt": f"20{n}5-01-01T00:00:00Z"}
        )
    elif action == "close":
        for each in user.read("commitments(last: 1) { nodes { id } }")["commitments"]["nodes"]:
            api.attempt("commitmentUpdate", id=each["id"], input={"state": "DONE", "dueAt": None})
    elif action == "harvest":
        api.attempt("harvestRun", agentId=user.agent.id)
    else:
        api.attempt(action, id=fact_id)
    user.agent.settle()


def test_as_of_gives_the_states_that_were_recorded_as_they_happened(api, clock):
    def state(user, at=None):
        return api(
            f"query ($id: ID!, $at: DateTime) {{ user(id: $id) {{ {STATE} }} }}",
            id=user.id,
            at=at and at.isoformat(),
        )

    @settings(
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate],
        max_examples=3,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 4)), min_size=12, max_size=12))
    @example([("harvest", 0), ("tag", 0)])  # The portrait loses its only source, and nothing replaces it.
    def check(steps):
        user = api.agent().user()
        recorded = [(clock() - timedelta(days=1), state(user))]
        for action, n in [("import", 4), ("promise", 0), *steps]:
            act(user, action, n)
            recorded.append((clock(), state(user)))
        for moment, then in recorded:
            assert state(user, moment) == then

    check()
