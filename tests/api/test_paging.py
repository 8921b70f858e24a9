import base64

import pytest

PAGE = (
    "totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor } edges { cursor node { %s } }"
)


@pytest.fixture
def lists(api, agent, user):
    """Each kind of list, five long: its parent, its field, and what tells its items apart."""
    for name in "bcde":
        agent.user(name)
    session = user.session()
    session.say("I cycle to work.")
    for n in range(4):
        session.say(f"I cycle to work. I love brand{n}.")
    for _ in range(3):
        user.session()
    user.ask("Hello")
    fact = user.facts()[0]["id"]
    return [
        (agent.id, "users", "id"),
        (user.id, "sessions", "number"),
        (user.id, "facts", "id"),
        (session.id, "turns", "index"),
        (fact, "sources", "turn { id }"),
        (fact, "injections", "turn { id }"),
    ]


def test_every_list_pages_both_ways(api, lists):
    for parent, field, selection in lists:

        def page(arguments, parent=parent, field=field, selection=selection):
            return api.node(parent, f"{field}({arguments}) {{ {PAGE % selection} }}")[field]

        whole = page("first: 200")["edges"]
        assert len(whole) == 5, field
        first = page("first: 2")
        rest = page(f'first: 3, after: "{first["pageInfo"]["endCursor"]}"')
        last = page("last: 2")
        before = page(f'last: 3, before: "{last["pageInfo"]["startCursor"]}"')

        assert first["edges"] + rest["edges"] == before["edges"] + last["edges"] == whole, field
        flags = [
            (p["pageInfo"]["hasPreviousPage"], p["pageInfo"]["hasNextPage"])
            for p in (first, rest, before, last)
        ]
        assert flags == [(False, True), (True, False), (False, True), (True, False)], field
        assert {each["totalCount"] for each in (first, rest, before, last, page("first: 0"))} == {5}, field


def test_a_bad_cursor_or_size_says_what_to_do(api, user):
    user.session()
    of_sessions = user.read("sessions { pageInfo { endCursor } }")["sessions"]["pageInfo"]["endCursor"]
    forged = [
        base64.b64encode(text).decode()
        for text in (b'["memories", 1]', b"7", b"\xff", b'["memories","\\ud83d"]')
    ]

    def error(**arguments):
        query = """query ($id: ID!, $first: Int! = 1, $after: String) {
          user(id: $id) { facts(first: $first, after: $after) { totalCount } } }"""
        [found] = api.send(query, id=user.id, **arguments)["errors"]
        return found["extensions"]["code"], found["extensions"]["field"]

    for cursor in ("", "nonsense", "ñ", of_sessions, *forged):
        assert error(after=cursor) == ("INVALID", "after")
    assert error(first=-1) == ("INVALID", "first")
    assert error(first=201) == ("TOO_LARGE", "first")
