from concurrent.futures import ThreadPoolExecutor

from tests.support.api import injected, prompt_text

COMMITMENTS = "commitments { nodes { text state status promisedBy dueAt closedBy { quote } } }"


def test_a_fact_points_at_the_exact_words(api):
    user = api.agent(typeLabel="sales").user()
    turn = user.say("Hello 👋🏽! I live in Quito. Do you deliver?")

    [fact] = user.facts(
        "text provenance extractor typeLabel extractedAt { start end quote message { text } turn { id } }"
    )
    source = fact.pop("extractedAt")
    assert fact == {
        "text": "Lives in Quito.",
        "provenance": "RULE_EXTRACTED",
        "extractor": "rules",
        "typeLabel": "sales",
    }
    assert source["quote"] == source["message"]["text"][source["start"] : source["end"]] == "I live in Quito"
    assert source["turn"]["id"] == turn["id"]
    assert api.node(turn["id"], "extracted { text } extraction { state outcome }") == {
        "extracted": [{"text": "Lives in Quito."}],
        "extraction": {"state": "DONE", "outcome": "REMEMBERED"},
    }


def test_the_agents_suggestion_is_no_fact(api, user):
    session = user.session()
    session.say("My back hurts today.", "Try a standing desk.")
    turn = session.say("Maybe.")

    assert user.facts() == []
    assert api.node(turn["id"], "extraction { outcome }") == {
        "extraction": {"outcome": "NOTHING_TO_REMEMBER"}
    }


def test_a_later_answer_to_the_same_question_replaces_the_earlier(user):
    user.say("I live in Quito.")
    for size, smokes in (("44", "Yes"), ("45", "No")):
        session = user.session()
        session.say("I need boots.", "What's your shoe size?")
        session.say(size, "Do you smoke?")
        session.say(smokes, "Do you live in Lima?")
        session.say("No")

    assert user.statuses() == {
        "Lives in Quito.": "ACTIVE",
        "The user's shoe size is 44.": "CONTRADICTED",
        "The user's shoe size is 45.": "ACTIVE",
        "Smokes.": "CONTRADICTED",
        "Does not smoke.": "ACTIVE",
        "Does not live in Lima.": "ACTIVE",
    }


def test_a_fact_about_the_neighbour_is_about_the_neighbour(user):
    user.say("My neighbour is afraid of dogs.")

    assert list(user.statuses()) == ["The user's neighbour is afraid of dogs."]


def test_ten_parallel_sessions_make_one_fact_with_ten_sources(user):
    sessions = [user.session() for _ in range(10)]
    with ThreadPoolExecutor(10) as pool:
        turns = list(pool.map(lambda session: session.chat("I cycle to work", idempotencyKey="k"), sessions))
    retried = sessions[0].chat("I cycle to work", idempotencyKey="k")
    user.agent.settle()

    assert retried == turns[0]
    assert user.facts("text sources { totalCount }") == [
        {"text": "Cycles to work.", "sources": {"totalCount": 10}}
    ]


def test_saying_it_again_moves_last_seen_and_an_older_import_moves_the_first_source(user):
    for month in ("03", "06", "01"):
        user.imported("I cycle to work.", at=f"2024-{month}-10T12:00:00Z")

    [fact] = user.facts("learnedAt lastSeenAt extractedAt { turn { session { number } } }")
    assert (fact["learnedAt"][:7], fact["lastSeenAt"][:7]) == ("2024-01", "2024-06")
    assert fact["extractedAt"]["turn"]["session"]["number"] == 3


def test_unrelated_facts_both_stay(user):
    user.say("I teach maths")
    user.say("I also run the chess club")

    assert list(user.statuses().values()) == ["ACTIVE", "ACTIVE"]


def test_a_change_contradicts_and_links_in_one_transaction(user, cypher):
    user.say("I enjoy jazz")
    user.say("I can't stand jazz now")

    old, new = user.facts("id status supersededBy { id }")
    assert (old["status"], new["status"]) == ("CONTRADICTED", "ACTIVE")
    assert (old["supersededBy"], new["supersededBy"]) == ({"id": new["id"]}, None)
    [history] = cypher(
        """MATCH (new:Fact {id: $id})-[:SUPERSEDES]->(old)-[:HAS_CHANGE]->(ended {kind: 'CONTRADICTED'}),
                 (new)-[:HAS_CHANGE]->(began)
           RETURN ended.counter = began.counter AS together""",
        id=new["id"],
    )
    assert history == {"together": True}


def test_only_the_latest_budget_is_injected_and_history_keeps_all_three(user):
    for amount in (200, 350, 500):
        session = user.session()
        session.say(f"My budget is {amount} euros.", f"With {amount} you have several choices.")
        session.say("What can I get?", f"The best for {amount} is the Comet.")
    turn = user.ask("What was my budget, and what is best for it?")

    assert list(user.statuses().values()) == ["CONTRADICTED", "CONTRADICTED", "ACTIVE"]
    assert ["500" in text for text in injected(turn, kind="Fact")] == [True]
    assert "200" not in prompt_text(turn)
    assert "350" not in prompt_text(turn)


def test_the_messages_own_times_decide_which_is_newer(user):
    user.imported("I live in Quito.", at="2024-06-01T12:00:00Z")
    user.imported("I live in Lima.", at="2023-06-01T12:00:00Z")

    assert user.statuses() == {"Lives in Quito.": "ACTIVE", "Lives in Lima.": "CONTRADICTED"}


def test_messages_with_one_timestamp_are_ordered_as_they_were_given(user):
    user.imported("I live in Lima.", "Noted.", "I live in Quito.", "Noted.", "I live in Lima.")

    assert [(fact["text"], fact["status"]) for fact in user.facts()] == [
        ("Lives in Lima.", "CONTRADICTED"),
        ("Lives in Quito.", "CONTRADICTED"),
        ("Lives in Lima.", "ACTIVE"),
    ]


def test_a_later_turn_closes_a_commitment_with_evidence(user):
    user.imported("Can I have a quote?", "I'll send you the quote tomorrow.")
    [promise] = user.read(COMMITMENTS)["commitments"]["nodes"]
    assert (promise["state"], promise["promisedBy"], promise["dueAt"][:10]) == (
        "OPEN",
        "ASSISTANT",
        "2024-03-11",
    )
    assert user.ask("Hello")["manifest"]["commitmentCount"] == 1

    user.say("Any news?", "I've just sent you the quote.")

    [kept] = user.read(COMMITMENTS)["commitments"]["nodes"]
    assert (kept["state"], kept["status"]) == ("DONE", "RESOLVED")
    assert "sent you the quote" in kept["closedBy"]["quote"]
    assert user.ask("Hello")["manifest"]["commitmentCount"] == 0


def test_the_agent_repeating_a_fact_for_twenty_turns_changes_nothing(user):
    user.say("I live in Quito.")
    before, session = user.facts(), user.session()
    for _ in range(20):
        session.complete(session.prepare("Go on."), "I live in Quito, you said. You live in Quito.")
    user.agent.settle()

    assert user.facts() == before


def test_a_standing_wish_reaches_the_next_prompt(user):
    user.say("Answer in short steps from now on.")
    user.say("A partir de ahora, no uses emojis.")

    prompt = prompt_text(user.session().prepare("How do I pump a tyre?"))
    assert "Wants the agent to answer in short steps." in prompt
    assert "Quiere que el agente no use emojis." in prompt
