import pytest

from memory_graph.memories.draft import change_memories
from memory_graph.memories.flags import flag
from memory_graph.model.errors import EntailmentUnavailable
from tests.support.claims import propose

EVIDENCE = "turn { id } use { quote } correctedIn { id } conflictsWith { id } claim { id }"
RETURNS, SATURDAYS = "Returns are free within 14 days.", "The workshop opens at nine on Saturdays."


def doubts_of(agent):
    """Each doubted text, in order, with how much evidence there is of each kind."""
    found = agent.read("doubts { nodes { memory { text } reasons { kind evidence { totalCount } } } }")
    return {
        each["memory"]["text"]: {one["kind"]: one["evidence"]["totalCount"] for one in each["reasons"]}
        for each in found["doubts"]["nodes"]
    }


def evidence_of(agent):
    found = agent.read(
        f"doubts(first: 1) {{ nodes {{ reasons {{ evidence {{ nodes {{ {EVIDENCE} }} }} }} }} }}"
    )
    return found["doubts"]["nodes"][0]["reasons"][0]["evidence"]["nodes"]


def answer(user, reply, rating=None):
    turn = user.say("Hello!", reply)
    if rating:
        rate(user, turn, rating)
    return turn


def rate(user, turn, rating):
    user.api.do("turnRate", "turn { id }", id=turn["id"], rating=rating)


def decide(api, mutation, fact):
    assert api.do(mutation, "memory { id }", id=fact["id"]) == {"id": fact["id"]}


@pytest.fixture
def returns(agent):
    agent.add_fact(SATURDAYS)
    return agent.add_fact(RETURNS)


def test_a_rating_or_a_note_counts_against_what_the_reply_used_and_not_all_it_was_sent(
    api, agent, user, returns
):
    turn = answer(user, f"Welcome. {RETURNS}", "UP")
    assert doubts_of(agent) == {}

    rate(user, turn, "DOWN")
    note = api.do("noteAdd", "note { id }", turnId=turn["id"], text="It is 30 days.")
    assert doubts_of(agent) == {RETURNS: {"RATED_DOWN": 1, "NOTED": 1}}
    [evidence] = evidence_of(agent)
    assert (evidence["turn"]["id"], evidence["use"]["quote"]) == (turn["id"], RETURNS)

    rate(user, turn, None)
    api.do("noteDelete", "note { id }", id=note["id"])
    assert doubts_of(agent) == {}


def test_a_popular_memory_with_more_bad_ratings_does_not_top_the_list(agent, user, returns):
    for n in range(8):
        answer(user, SATURDAYS, "DOWN" if n < 3 else None)
    for _ in range(2):
        answer(user, RETURNS, "DOWN")

    assert doubts_of(agent) == {RETURNS: {"RATED_DOWN": 2}, SATURDAYS: {"RATED_DOWN": 3}}
    assert next(iter(doubts_of(agent))) == RETURNS
    page = "{ totalCount pageInfo { endCursor hasNextPage } nodes { useCount } }"
    first = agent.read(f"doubts(first: 1) {page}")["doubts"]
    second = agent.read(f'doubts(first: 1, after: "{first["pageInfo"]["endCursor"]}") {page}')["doubts"]
    assert [
        (each["totalCount"], each["pageInfo"]["hasNextPage"], each["nodes"]) for each in (first, second)
    ] == [
        (2, True, [{"useCount": 2}]),
        (2, False, [{"useCount": 8}]),
    ]


@pytest.mark.parametrize(
    ("said", "corrects"),
    [("That's wrong.", True), ("Eso no es cierto.", True), ("Great. How do I print the label?", False)],
)
def test_a_user_who_corrects_the_agent_is_evidence(agent, user, returns, said, corrects):
    session = user.session()
    used = session.complete(session.prepare("Hello!"), RETURNS)
    following = session.say(said, "I see.")

    assert doubts_of(agent) == ({RETURNS: {"CORRECTED": 1}} if corrects else {})
    if corrects:
        [evidence] = evidence_of(agent)
        assert (evidence["turn"]["id"], evidence["correctedIn"]["id"]) == (used["id"], following["id"])


def test_without_the_entailment_model_uses_are_kept_and_a_correction_is_found_later(
    api, agent, user, returns, monkeypatch
):
    async def unavailable(*_):
        raise EntailmentUnavailable("The entailment model could not be downloaded.")

    session = user.session("TEST")
    with monkeypatch.context() as patch:
        patch.setattr(api.server.services.entailment, "load", unavailable)
        turns = [session.say("Hello!", RETURNS), session.say("That's wrong.", "I see.")]
    first, second = (api.node(turn["id"], "usesMethod uses { quote }") for turn in turns)
    assert first["uses"] == [{"quote": RETURNS}]
    assert second["usesMethod"].endswith("without-entailment")

    api.do("agentFindUses", "agent { id }", agentId=agent.id)
    agent.settle()
    assert doubts_of(agent) == {RETURNS: {"CORRECTED": 1}}


def test_a_correction_falls_on_the_memory_that_it_denies(agent, user, returns):
    user.add_fact("Has two greyhounds.")
    session = user.session("TEST")
    session.say("Hello!", f"That trailer should suit your two greyhounds. {RETURNS}")
    session.say("I only have one greyhound.", "I see.")

    assert doubts_of(agent) == {"Has two greyhounds.": {"CORRECTED": 1}}


def test_replies_must_keep_going_against_it_and_draw_no_complaint(agent, user, returns, cypher):
    def go_against():
        turn = answer(user, RETURNS)
        cypher("MATCH ()-[use:USED_IN]->() SET use.relation = 'CONTRADICTS'")
        return turn

    go_against()
    assert doubts_of(agent) == {}
    second = go_against()
    assert doubts_of(agent) == {RETURNS: {"GONE_AGAINST": 2}}
    rate(user, second, "DOWN")
    assert doubts_of(agent) == {}


@pytest.mark.parametrize(
    ("said", "excuses"),
    [("That's wrong.", True), ("That's wrong, returns are never free.", False), ("I'll post it.", False)],
)
def test_an_objection_to_a_reply_that_went_against_it_excuses_it_and_a_denial_does_not(
    agent, user, returns, cypher, said, excuses
):
    answer(user, RETURNS)
    session = user.session()
    session.say("Hello!", RETURNS)
    cypher("MATCH ()-[use:USED_IN]->() SET use.relation = 'CONTRADICTS'")
    session.say(said, "I see.")

    assert doubts_of(agent) == ({} if excuses else {RETURNS: {"GONE_AGAINST": 2}})


def test_a_conflict_is_evidence_until_it_is_settled(api, agent, user):
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")
    api.server.call(change_memories, user.id, lambda draft: flag(draft, new["id"], "Only one?", old["id"]))
    assert doubts_of(agent) == {old["text"]: {"CONFLICT": 1}, new["text"]: {"CONFLICT": 1}}
    assert evidence_of(agent)[0]["conflictsWith"] == {"id": new["id"]}

    decide(api, "doubtDismiss", old)
    assert list(doubts_of(agent)) == [new["text"]]
    api.do("reviewKeep", "review { id }", id=new["id"])
    assert doubts_of(agent) == {}


def test_a_conflict_is_weighed_over_the_uses_since_a_dismissal(api, agent, user, returns):
    answer(user, RETURNS, "DOWN")
    decide(api, "doubtDismiss", returns)
    answer(user, RETURNS)
    other = agent.add_fact("Gift cards last a year.")
    api.server.call(change_memories, agent.id, lambda draft: flag(draft, other["id"], "Both?", returns["id"]))

    doubts = agent.read("doubts { nodes { memory { text } useCount } }")["doubts"]["nodes"]
    assert {each["memory"]["text"]: each["useCount"] for each in doubts} == {RETURNS: 1, other["text"]: 0}


def test_a_builders_fact_that_its_user_contradicts_is_doubted(agent, user):
    user.add_fact("Lives in Quito.")
    turn = user.say("I live in Lima.")

    assert doubts_of(agent) == {"Lives in Quito.": {"CONFLICT": 1}}
    assert evidence_of(agent)[0]["turn"] == {"id": turn["id"]}


def test_a_claim_that_barely_passed_is_doubted_until_firmer_words_back_it(api, agent, user, cypher):
    said, text = "I have an allotment.", "Has an allotment."
    claim = propose(api, user.ask(said), text, said)
    cypher("MATCH (claim:Claim {id: $id}) SET claim.score = 0.3", id=claim["id"])
    assert doubts_of(agent) == {text: {"WEAK_CLAIM": 1}}
    assert evidence_of(agent)[0]["claim"] == {"id": claim["id"]}

    firm = propose(api, user.ask(said), text, said)
    assert api.node(firm["id"], "score")["score"] > 0.5
    assert doubts_of(agent) == {}


def test_a_fact_that_a_recheck_flagged_is_doubted(api, agent, user):
    turn = user.say("I live in Lima.")
    [fact] = user.facts()
    api.server.call(
        change_memories, user.id, lambda draft: flag(draft, fact["id"], "Its quote may not say this.")
    )

    assert doubts_of(agent) == {fact["text"]: {"WEAK_CLAIM": 1}}
    assert evidence_of(agent)[0]["turn"] == {"id": turn["id"]}
    decide(api, "doubtDismiss", fact)
    assert doubts_of(agent) == {}


def test_a_dismissed_doubt_returns_only_on_new_evidence(api, agent, user, returns):
    rated, unrated = answer(user, RETURNS, "DOWN"), answer(user, RETURNS)
    decide(api, "doubtDismiss", returns)
    answer(user, RETURNS)
    rate(user, rated, "DOWN")
    api.do("agentFindUses", "agent { id }", agentId=agent.id)
    agent.settle()
    assert doubts_of(agent) == {}

    rate(user, unrated, "DOWN")
    assert [each["turn"]["id"] for each in evidence_of(agent)] == [unrated["id"]]
    decide(api, "doubtRestore", returns)
    assert doubts_of(agent) == {RETURNS: {"RATED_DOWN": 2}}
    history = api.node(returns["id"], "revision history { kind }")
    assert [each["kind"] for each in history["history"]] == ["ADDED", "DOUBT_DISMISSED", "DOUBT_RESTORED"]
    assert history["revision"] == 1


def test_an_edit_a_deletion_or_an_erasure_takes_it_off_the_list(api, agent, user, returns):
    answer(user, RETURNS, "DOWN")
    api.act("factDelete", returns)
    assert doubts_of(agent) == {}
    assert api.refusal("doubtDismiss", id=returns["id"])["code"] == "CONFLICT"
    api.act("factRestore", returns)
    assert list(doubts_of(agent)) == [RETURNS]

    edited = api.edit(returns, "Returns are free within 30 days.")
    assert doubts_of(agent) == {}
    answer(user, edited["text"], "DOWN")
    assert doubts_of(agent) == {edited["text"]: {"RATED_DOWN": 1}}
    api.do("userErase", "user { id }", id=user.id)
    assert doubts_of(agent) == {}


def test_only_the_agents_own_builders_see_and_dismiss_its_doubts(api, agent, user, returns):
    answer(user, RETURNS, "DOWN")
    other = api.agent()

    assert doubts_of(other) == {}
    assert api.with_key("BUILDER", other).refusal("doubtDismiss", id=returns["id"])["code"] == "NOT_FOUND"
    backend = api.with_key("RUNTIME", agent)
    assert backend.refusal("doubtDismiss", id=returns["id"])["code"] == "FORBIDDEN"
    [error] = backend.send("query ($id: ID!) { agent(id: $id) { doubts { totalCount } } }", id=agent.id)[
        "errors"
    ]
    assert error["extensions"]["code"] == "FORBIDDEN"
    assert api.refusal("doubtDismiss", id=user.id)["code"] == "NOT_FOUND"
    assert list(doubts_of(agent)) == [RETURNS]
