from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import injected, prompt_text
from tests.support.model import fact


@pytest.fixture
def lima(user):
    user.say("I live in Lima.")
    return user.facts()[0]


def test_past_turn_keeps_old_text_after_edit(api, user, lima):
    before = user.ask("Hello")
    edited = api.edit(lima, "Lives in Quito.", expectedRevision=1)
    after = user.ask("Where do I live?")

    assert (edited["provenance"], edited["revision"]) == ("BUILDER_EDITED", 2)
    assert injected(after, kind="Fact") == ["Lives in Quito."]
    assert "Lima" not in prompt_text(after)
    assert (
        api.node(before["id"], "manifest { messages }")["manifest"]["messages"]
        == before["manifest"]["messages"]
    )
    trace = "revisions { number text provenance author } injections { nodes { text revision } } history { kind author }"
    assert api.node(lima["id"], f"{trace} extractedAt {{ quote }}") == {
        "revisions": [
            {"number": 1, "text": "Lives in Lima.", "provenance": "RULE_EXTRACTED", "author": None},
            {"number": 2, "text": "Lives in Quito.", "provenance": "BUILDER_EDITED", "author": "admin"},
        ],
        "injections": {
            "nodes": [{"text": "Lives in Lima.", "revision": 1}, {"text": "Lives in Quito.", "revision": 2}]
        },
        "history": [{"kind": "LEARNED", "author": None}, {"kind": "EDITED", "author": "admin"}],
        "extractedAt": {"quote": "I live in Lima"},
    }


def test_a_builders_own_fact_stays_authored_and_has_no_source(api, user):
    added = user.add_fact("Prefers email.", tags=["Contact"])
    edited = api.edit(added, "Prefers text messages.")

    assert (edited["provenance"], edited["tags"]) == ("BUILDER_AUTHORED", ["contact"])
    assert api.node(added["id"], "extractedAt { quote }") == {"extractedAt": None}


def test_a_builders_fact_comes_first_in_block_0_and_in_recall(api, user):
    user.say("I love green tea.")
    user.say("I love black tea.")
    edited, extracted = (each["id"] for each in user.facts())
    api.edit({"id": edited}, "Loves black tea.")

    assert user.ask("Hello")["manifest"]["l3"]["pinnedFactIds"] == [edited, extracted]
    hits = [hit["item"]["id"] for hit in user.recall("black tea", "item { id }")]
    assert hits.index(edited) < hits.index(extracted)


def test_of_racing_edits_of_one_revision_exactly_one_wins(api, lima):
    def edit(n):
        return api.attempt("factEdit", id=lima["id"], text=f"Lives in town {n}.", expectedRevision=1)[
            "userErrors"
        ]

    with ThreadPoolExecutor(5) as pool:
        errors = [(e["code"], e["field"]) for each in pool.map(edit, range(5)) for e in each]

    assert errors == [("CONFLICT", "expectedRevision")] * 4
    assert api.node(lima["id"], "revision") == {"revision": 2}


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        ("", "INVALID", "empty"),
        ("  \n", "INVALID", "empty"),
        ("Our returns policy. " * 100, "TOO_LARGE", "500"),
        ("Password is Tr0ub4dor&3", "SECRET_DETECTED", "allowSecret"),
    ],
    ids=["empty", "blank", "document", "secret"],
)
def test_a_bad_text_changes_nothing(api, agent, user, lima, text, code, advice):
    errors = [
        api.refusal("factEdit", id=lima["id"], text=text),
        api.refusal("factAdd", input={"agentId": agent.id, "text": text}),
        api.refusal("factAdd", input={"agentId": agent.id, "userExternalId": "new", "text": text}),
    ]

    assert {(error["code"], error["field"], advice in error["message"]) for error in errors} == {
        (code, "text", True)
    }
    assert api.refusal("trajectoryEdit", userId=user.id, text=text)["code"] == code
    assert user.facts() == [lima]
    assert agent.read("knowledge { totalCount } users { totalCount }") == {
        "knowledge": {"totalCount": 0},
        "users": {"totalCount": 1},
    }


def test_an_empty_user_id_never_makes_agent_knowledge(api, agent):
    error = api.refusal("factAdd", input={"agentId": agent.id, "userExternalId": "", "text": "Has asthma."})

    assert (error["code"], error["field"]) == ("INVALID", "userExternalId")
    assert agent.knowledge() == []


def test_a_deleted_fact_leaves_prompts_keeps_its_trace_and_can_be_restored(api, user, lima):
    before = user.ask("Hello")
    deleted = api.act("factDelete", lima)

    assert api.act("factDelete", lima) == deleted
    assert "Lima" not in prompt_text(user.ask("Where do I live?"))
    assert (user.facts(), user.facts("id", "deleted: true")) == ([], [{"id": lima["id"]}])
    assert api.node(lima["id"], "injections { nodes { turn { id } } }")["injections"]["nodes"] == [
        {"turn": {"id": before["id"]}}
    ]
    assert api.refusal("factEdit", id=lima["id"], text="Lives in Cusco.")["code"] == "CONFLICT"
    assert api.refusal("factUpdate", id=lima["id"], input={"tags": ["x"]})["code"] == "CONFLICT"

    assert api.act("factRestore", lima)["deletedAt"] is None
    assert injected(user.ask("Do I live in Lima?"), kind="Fact") == ["Lives in Lima."]
    assert "I live in Lima." in user.recall("Do I live in Lima?")


def test_a_fact_restored_after_the_user_moved_comes_back_as_history(api, user, lima):
    api.act("factDelete", lima)
    user.say("I live in Quito.")
    api.act("factRestore", lima)

    assert user.statuses() == {"Lives in Lima.": "CONTRADICTED", "Lives in Quito.": "ACTIVE"}


def test_an_undone_contradiction_stays_undone(api, user, lima, cypher):
    assert api.refusal("factReinstate", id=lima["id"])["code"] == "CONFLICT"
    session = user.session()
    session.say("I live in Quito.")
    api.act("factReinstate", lima)
    session.reprocess()
    user.say("I live in Quito.")

    assert user.statuses() == {"Lives in Lima.": "ACTIVE", "Lives in Quito.": "ACTIVE"}
    assert cypher("MATCH ()-[e:SUPERSEDES]->() RETURN e") == []
    assert user.ask("Hello")["manifest"]["factCount"] == 2


def test_expiry_takes_effect_when_its_time_comes_and_can_be_lifted(api, user, lima, clock):
    clock.advance(days=1)
    expiry = clock().isoformat()
    clock.advance(days=-1)
    api.do(
        "factUpdate",
        "fact { id }",
        id=lima["id"],
        input={"expiresAt": expiry, "tags": [" Home ", "home", "moving"]},
    )
    assert user.facts("tags expiresAt") == [{"tags": ["home", "moving"], "expiresAt": expiry}]
    assert "Lima" in prompt_text(user.ask("Where do I live?"))

    clock.advance(days=2)
    assert "Lima" not in prompt_text(user.ask("Where do I live?"))

    api.do("factUpdate", "fact { id }", id=lima["id"], input={"expiresAt": None})
    assert "Lives in Lima." in injected(user.ask("Where do I live?"))


def test_a_builder_closes_reopens_deletes_and_restores_a_commitment(api, user):
    user.say("A quote, please.", "I'll send you the quote tomorrow.")
    [promise] = user.read("commitments { nodes { id } }")["commitments"]["nodes"]

    def after(mutation, **more):
        found = api.do(mutation, "commitment { state status }", id=promise["id"], **more)
        return found["state"], found["status"], user.ask("Hello")["manifest"]["commitmentCount"]

    assert after("commitmentUpdate", input={"state": "DONE"}) == ("DONE", "RESOLVED", 0)
    assert after("commitmentUpdate", input={"state": "OPEN"}) == ("OPEN", "ACTIVE", 1)
    assert after("commitmentDelete") == ("OPEN", "ACTIVE", 0)
    assert after("commitmentRestore") == ("OPEN", "ACTIVE", 1)
    assert api.refusal("factDelete", id=promise["id"])["code"] == "NOT_FOUND"


def test_a_rewritten_trajectory_opens_block_0(api, user, lima):
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text="A new cyclist.")
    written = api.do(
        "trajectoryEdit",
        "trajectory { text revision provenance }",
        userId=user.id,
        text="Training for a race.",
    )

    assert written == {"text": "Training for a race.", "revision": 2, "provenance": "BUILDER_AUTHORED"}
    assert injected(user.ask("Hello"), "BLOCK_0") == ["Training for a race.", "Lives in Lima."]
    assert (
        api.refusal("trajectoryEdit", userId=user.id, text="Other.", expectedRevision=1)["code"] == "CONFLICT"
    )


def test_reprocessing_keeps_an_edit_and_its_links_and_a_deleted_fact_stays_gone(api, user):
    session = user.session()
    session.say("I live in Lima. I'm allergic to wool.")
    session.say("I cycle to work.")
    home, allergy, _ = user.facts()
    api.edit(home, "Lives in Cusco.")
    api.act("factDelete", allergy)
    selection = "id text revision status sources { totalCount } injections { totalCount }"
    before = user.facts(selection)
    session.reprocess()
    user.imported("I'm allergic to wool.", "Noted.", "I live in Lima.")

    assert user.facts(selection) == before
    assert [each["text"] for each in before] == ["Lives in Cusco.", "Cycles to work."]
    assert user.agent.reviews() == []


def test_a_model_that_words_it_anew_brings_nothing_back_but_adds_what_was_missed(modelled_user, model):
    user, session = modelled_user, modelled_user.session()
    model.script("extractor", fact("Lives in Lima."), fact("Is allergic to wool."))
    for message in ("I live in Lima.", "I'm allergic to wool.", "I cycle to work."):
        session.say(message)
    home, allergy = user.facts()
    user.api.edit(home, "Lives in Cusco.")
    user.api.act("factDelete", allergy)
    model.script(
        "extractor", fact("Calls Lima home."), fact("Reacts badly to wool."), fact("Cycles to work.")
    )
    session.reprocess()

    assert list(user.statuses()) == ["Lives in Cusco.", "Cycles to work."]


def test_a_deleted_fact_that_the_user_states_again_is_learned_anew(api, user, lima):
    api.act("factDelete", lima)
    user.say("I live in Lima.")

    [again] = user.facts()
    assert (again["text"], again["id"] != lima["id"]) == ("Lives in Lima.", True)


def test_an_edit_through_one_server_is_in_the_very_next_prompt_of_another(serve):
    one, other = serve(), serve()
    user = one.agent().user()
    facts = [user.add_fact("Lives in town 0."), user.agent.add_fact("Delivery takes 0 days.")]
    for n in range(1, 4):
        assert user.ask("Hello")["manifest"]["factCount"] == 1
        other.edit(facts[0], f"Lives in town {n}.")
        other.edit(facts[1], f"Delivery takes {n} days.")

        assert injected(user.ask("Hello"), kind="Fact") == [
            f"Delivery takes {n} days.",
            f"Lives in town {n}.",
        ]


def test_a_subscriber_hears_of_changes_from_any_server_and_only_their_own(serve):
    one, other = serve(), serve()
    agent = one.agent()
    ana, ben = agent.user("ana"), agent.user("ben")
    watch = "subscription ($id: ID!) { memoryChanged(id: $id) { ... on Memory { text deletedAt } } }"
    with other.subscription(watch, id=ana.id) as of_ana, other.subscription(watch, id=agent.id) as of_agent:
        assert next(of_ana) == next(of_agent) == []
        ben.say("I live in Lima.")
        ana.say("I live in Quito.")
        assert next(of_ana) == [{"text": "Lives in Quito.", "deletedAt": None}]
        one.act("factDelete", ana.facts()[0])
        assert next(of_ana)[0]["deletedAt"]
        agent.add_fact("Delivery is free.")
        assert next(of_agent) == [{"text": "Delivery is free.", "deletedAt": None}]
