from tests.support.retention import age, keep, run

RATED = "turn { rating ratingComment ratedAt }"


def rate(api, turn, rating, **more):
    return api.do("turnRate", RATED, id=turn["id"], rating=rating, **more)


def test_a_rating_is_replaced_taken_back_and_outside_the_seals(api, user):
    session = user.session()
    turn = session.say("Any tents?", "No.")

    first = rate(api, turn, "DOWN", comment=" Too curt \ud83d ")
    assert (first["rating"], first["ratingComment"]) == ("DOWN", "Too curt \ufffd")
    session.complete(turn, "No.")
    assert api.node(turn["id"], "rating ratingComment ratedAt") == first
    assert rate(api, turn, "DOWN") == first | {"ratingComment": None}
    assert rate(api, turn, "UP")["ratedAt"] > first["ratedAt"]
    assert session.read("verify { intact }") == {"verify": {"intact": True}}
    assert rate(api, turn, None) == dict.fromkeys(first)


def test_a_backend_rates_any_turn_and_an_end_user_only_their_own(api, agent, user):
    own, others = user.say("Any tents?"), agent.user("ben").say("Any maps?")
    token = api.with_key("END_USER", agent, user)

    assert token.do("turnRate", "turn { rating }", id=own["id"], rating="UP") == {"rating": "UP"}
    assert token.refusal("turnRate", id=others["id"], rating="DOWN")["code"] == "NOT_FOUND"
    assert api.node(others["id"], "rating") == {"rating": None}
    assert rate(api.with_key("RUNTIME", agent), others, "DOWN")["rating"] == "DOWN"


def test_a_rating_needs_a_reply_and_a_comment_needs_a_rating(api, user):
    turn = user.say("Any tents?")
    too_long = "x" * (api.server.settings.message_limit.longest + 1)

    assert api.refusal("turnRate", id=user.ask("Hello")["id"], rating="UP")["code"] == "CONFLICT"
    assert api.refusal("turnRate", id=turn["id"], comment="Hm.")["field"] == "rating"
    assert api.refusal("turnRate", id=turn["id"], rating="UP", comment=too_long)["code"] == "TOO_LARGE"
    assert api.node(turn["id"], "rating") == {"rating": None}


def test_a_comment_reaches_no_model(modelled_user, model):
    session = modelled_user.session()
    rate(modelled_user.api, session.chat("Any tents?"), "DOWN", comment="zorblax tents")
    session.chat("Any other tents?")
    session.end()
    session.reprocess()
    modelled_user.session().chat("What did I think of the tents?")

    assert "zorblax" not in str(model.requests)


def test_erasing_a_fact_removes_the_comments_that_state_it(api, user):
    fact = user.add_fact("Is allergic to peanuts.")
    turns = [user.say("Any cake?"), user.say("Any tea?")]
    rate(api, turns[0], "DOWN", comment="I told you about my peanut allergy!")
    rate(api, turns[1], "DOWN", comment="Too slow.")

    api.do("factErase", "fact { id }", id=fact["id"])

    assert [api.node(turn["id"], "rating ratingComment") for turn in turns] == [
        {"rating": "DOWN", "ratingComment": None},
        {"rating": "DOWN", "ratingComment": "Too slow."},
    ]


def test_a_rating_expires_with_its_transcript_though_a_memory_quotes_the_turn(api, agent, user, cypher):
    turn = user.say("I live in Quito.")
    rated = rate(api, turn, "DOWN", comment="Too curt.")
    age(agent, cypher, 10)
    keep(agent, transcriptDays=7)
    run(agent)

    assert api.node(turn["id"], "rating ratingComment ratedAt") == dict.fromkeys(rated)
    assert api.node(turn["id"], "session { verify { intact } }")["session"]["verify"]["intact"]
    assert api.refusal("turnRate", id=turn["id"], rating="DOWN", comment="Still curt.")["code"] == "CONFLICT"
    assert "has expired" in api.refusal("noteAdd", turnId=turn["id"], text="Say more.")["message"]
