from tests.support.seeding import seed_facts

TRACE = """text extractedAt { quote turn { index session { number } } }
  injections { totalCount nodes { text rank turn { index at reply { text } } } }"""


def test_one_query_follows_a_fact_to_its_words_and_to_every_later_turn(api, user, cypher):
    first = user.session()
    first.say("Hello")
    first.say("I'm allergic to wool.")
    later = user.session()
    turns = [later.say("A jumper?", "The fleece."), later.say("Socks?", "The synthetic pair.")]
    [fact] = user.facts("id")
    times = [api.node(turn["id"], "at")["at"] for turn in turns]

    assert api(f"query ($id: ID!) {{ fact(id: $id) {{ {TRACE} }} }}", id=fact["id"]) == {
        "text": "Is allergic to wool.",
        "extractedAt": {"quote": "I'm allergic to wool", "turn": {"index": 2, "session": {"number": 1}}},
        "injections": {
            "totalCount": 2,
            "nodes": [
                {
                    "text": "Is allergic to wool.",
                    "rank": 1,
                    "turn": {"index": index, "at": at, "reply": {"text": reply}},
                }
                for index, at, reply in zip(
                    (1, 2), times, ("The fleece.", "The synthetic pair."), strict=True
                )
            ],
        },
    }
    assert cypher(
        """MATCH (:Agent)-[:HAS_USER]->(:User)-[:REMEMBERS]->(f:Fact {id: $id})-[e:EXTRACTED_AT]->(:Turn)
                 -[:HAS_MESSAGE]->(m:Message {id: e.message_id})
           MATCH (f)-[i:INJECTED_IN]->(t:Turn)<-[:HAS_TURN]-(s:Session)
           RETURN substring(m.text, e.start, e.end - e.start) AS quote, s.number AS session, t.index AS turn,
                  i.layer AS layer, i.revision AS revision, i.turn_id = t.id AND i.item_id = f.id AS keyed
           ORDER BY turn""",
        id=fact["id"],
    ) == [
        {
            "quote": "I'm allergic to wool",
            "session": 2,
            "turn": n,
            "layer": "BLOCK_0",
            "revision": 1,
            "keyed": True,
        }
        for n in (1, 2)
    ]


def test_tracing_thirty_facts_costs_the_round_trips_of_one(user, round_trips_of):
    user.imported(*(line for n in range(30) for line in (f"I love brand{n}.", "Noted.")))
    for _ in range(3):
        user.say("Hello")

    branches = [*TRACE.splitlines(), "revisions { text } sources { totalCount }"]

    def round_trips(count):
        """Of each branch alone. Together, two share a read or not as their answers happen to arrive."""
        return [round_trips_of(user.facts, branch, f"first: {count}")[0] for branch in branches]

    trips, facts = round_trips_of(user.facts, " ".join(branches), "first: 30")

    assert [fact["injections"]["totalCount"] for fact in facts] == [3] * 30
    assert round_trips(30) == round_trips(1)
    assert 0 < trips <= 10


def test_an_injection_read_from_its_fact_has_the_manifests_signals(serve):
    user = serve(core_tokens=0).agent().user()
    seed_facts(user, ["Is allergic to peanuts."])
    [sent] = user.ask("Any peanuts in this?")["manifest"]["injections"]
    [fact] = user.facts(
        "injections { nodes { item { id __typename } layer text label revision rank score signals { name value } } }"
    )

    assert sent["signals"]
    assert fact["injections"]["nodes"] == [sent]


def test_facts_are_filtered_by_text_tag_status_and_provenance(user):
    user.say("Vivo en Málaga.")
    user.say("Me mudé a Cádiz.")
    seed_facts(user, ["Has a 100% cotton (.*) shirt."])
    old, new, seeded = user.facts()

    def found(arguments):
        page = user.read(f"facts({arguments}) {{ totalCount nodes {{ id }} }}")["facts"]
        assert page["totalCount"] == len(page["nodes"])
        return [fact["id"] for fact in page["nodes"]]

    assert found('text: "MALAGA"') == found("status: [CONTRADICTED]") == [old["id"]]
    assert found('text: "(.*)"') == found("provenance: [IMPORTED]") == [seeded["id"]]
    assert found(f'tag: "{new["tags"][0]}", status: [ACTIVE]') == [new["id"]]
    assert found('tag: "nothing"') == []
    assert user.read("memoryCounts { kind active inactive }")["memoryCounts"][0] == {
        "kind": "FACT",
        "active": 2,
        "inactive": 1,
    }


def test_node_finds_every_kind_by_id(api, user):
    turn = user.say("I live in Quito.", "I'll send you the map tomorrow.")
    found = api.node(
        turn["id"],
        "id session { id agent { id } user { id } } reply { id } extracted { id } extraction { id }",
    )
    session = found["session"]
    ids = [
        found,
        session,
        session["agent"],
        session["user"],
        found["reply"],
        found["extraction"],
        *found["extracted"],
    ]

    kinds = [
        api("query ($id: ID!) { node(id: $id) { __typename } }", id=each["id"])["__typename"] for each in ids
    ]
    assert kinds == ["Turn", "Session", "Agent", "User", "Message", "Job", "Fact", "Commitment"]
