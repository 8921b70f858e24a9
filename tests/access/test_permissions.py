"""Walks the schema, so that a new field cannot be forgotten."""

import graphql as gql
import pytest

from graph_api.guards import holds_ids
from graph_api.permissions import ROLES, is_plumbing, role_for
from graph_api.root import schema
from memory_graph.model.vocabulary import KeyRole

TYPES = {
    name: kind
    for name, kind in schema._schema.type_map.items()
    if isinstance(kind, gql.GraphQLObjectType | gql.GraphQLInterfaceType)
}
FIELDS = {(kind, name) for kind, each in TYPES.items() for name in each.fields}
MUTATIONS = TYPES["Mutation"].fields


def test_every_field_declares_its_role_and_every_declaration_has_its_field():
    assert sorted(field for field in FIELDS - ROLES.keys() if not is_plumbing(*field)) == []
    assert sorted(ROLES.keys() - FIELDS) == []


def test_an_interface_is_no_way_around_a_types_role():
    assert [
        (kind, name)
        for kind, each in TYPES.items()
        for interface in each.interfaces
        for name in interface.fields
        if role_for(kind, name) != role_for(interface.name, name)
    ] == []


def reachable(role):
    seen, waiting = set(), ["Query", "Mutation", "Subscription"]
    while waiting:
        if (kind := waiting.pop()) in TYPES and kind not in seen:
            seen.add(kind)
            allowed = (f for name, f in TYPES[kind].fields.items() if role.covers(role_for(kind, name)))
            waiting += [gql.get_named_type(field.type).name for field in allowed]
    return {kind for kind in seen if not kind.endswith(("Connection", "Edge", "Payload"))}


def test_no_path_leads_an_end_user_to_a_prompt_a_memory_or_a_note():
    assert reachable(KeyRole.END_USER) == {
        *("Query", "Mutation", "Subscription", "ChatEvent", "UserError", "PageInfo"),
        *("Viewer", "Agent", "User", "Session", "Turn", "Message", "OwnMemory"),
    }


def filler(kind):
    """The least that an argument of this type accepts."""
    kind = gql.get_nullable_type(kind)
    if gql.is_list_type(kind):
        return [filler(kind.of_type)]
    if gql.is_enum_type(kind):
        return next(name for name in kind.values if name != "ADMIN")
    if gql.is_input_object_type(kind):
        return {name: filler(f.type) for name, f in kind.fields.items() if gql.is_required_input_field(f)}
    return {"Int": 1, "Float": 1, "Boolean": True, "DateTime": "2024-01-01T00:00:00Z"}.get(
        kind.name, "some text"
    )


def required(field):
    return {name: filler(each.type) for name, each in field.args.items() if gql.is_required_argument(each)}


@pytest.mark.parametrize("role", ["BUILDER", "RUNTIME", "END_USER"])
def test_a_mutation_above_a_keys_role_is_forbidden(api, agent, user, role):
    client = api.with_key(role, agent, user if role == "END_USER" else None)
    above = [name for name in MUTATIONS if not KeyRole(role).covers(role_for("Mutation", name))]

    assert "agentErase" in above
    assert {client.refusal(name, **required(MUTATIONS[name]))["code"] for name in above} == {"FORBIDDEN"}


def id_places(kind, value):
    """For each id that a value of this type can hold, a function that puts one there."""
    named = gql.get_named_type(kind)
    if gql.is_list_type(gql.get_nullable_type(kind)):
        for put in id_places(named, filler(named)):
            yield lambda id, put=put: [put(id)]
    elif named.name == "ID":
        yield lambda id: id
    elif holds_ids(named):
        for name, field in named.fields.items():
            for put in id_places(field.type, filler(field.type)):
                yield lambda id, name=name, put=put: value | {name: put(id)}


def one_of_each_kind(api, agent, user):
    session = user.session()
    turn = session.say("I live in Quito.", "I'll send you the map tomorrow.", references=[REFERENCE])
    session.end()
    api.do("noteAdd", "note { id }", turnId=turn["id"], text="Good.")
    api.do("factErase", "fact { id }", id=user.add_fact("Likes tea.")["id"])
    api.with_key("END_USER", agent, user)
    return user.session().prepare("Hello")


REFERENCE = {"name": "Map", "kind": "document", "locator": "maps/1"}
IDS = """
MATCH (n {agent_id: $agent}) WHERE NOT n:Counter AND ($user IS NULL OR $user IN [n.id, n.owner_id, n.user_id])
WITH split(n.id, '_')[0] AS kind, n ORDER BY n.erasure_id DESC, n.id
RETURN kind, collect(n.id)[0] AS id
"""


def operations(role, parents):
    """Each id-taking field that the role may use, once for each place where it takes one."""
    for kind, name in sorted(FIELDS):
        field = TYPES[kind].fields[name]
        takes_ids = any(holds_ids(each.type) for each in field.args.values())
        if not takes_ids or gql.is_interface_type(TYPES[kind]) or not role.covers(role_for(kind, name)):
            continue
        answer = gql.get_named_type(field.type)
        shown = " ".join(
            f"{each} {{ code field message }}" if each == "userErrors" else each
            for each in ("__typename", "userErrors", "totalCount", "verdict")
            if each == "__typename" or each in getattr(answer, "fields", ())
        )
        for argument, definition in field.args.items():
            for put in id_places(definition.type, filler(definition.type)):
                names = dict.fromkeys([*required(field), argument])
                declared = ", ".join(f"${each}: {field.args[each].type}" for each in names)
                call = f"{name}({', '.join(f'{each}: ${each}' for each in names)})"
                call += f" {{ {shown} }}" if gql.is_composite_type(answer) else ""
                text = parents[kind] % (declared, call) if kind in parents else None
                yield kind, name, text, lambda id, f=field, a=argument, put=put: required(f) | {a: put(id)}


def ask(client, text, variables):
    if not text.startswith("subscription"):
        return client.send(text, **variables)
    with client.socket() as socket:
        return client.first_answer(socket, text, **variables)


@pytest.mark.parametrize("role", ["BUILDER", "RUNTIME", "END_USER"])
def test_someone_elses_id_gets_the_answer_of_an_unknown_one(serve, cypher, role):
    api = serve(chat=True, end_user_requests_per_minute=10_000)
    agent = api.agent(usersManageMemory=True)
    user = agent.user()
    turn = one_of_each_kind(api, agent, user)
    end_user = role == "END_USER"
    other_agent = api.agent()
    strangers = [other_agent.user(), *([agent.user("ben")] if end_user else [])]
    foreign = []
    for stranger in strangers:
        one_of_each_kind(api, stranger.agent, stranger)
        whose = stranger.id if stranger.agent is agent else None
        foreign += [row["id"] for row in cypher(IDS, agent=stranger.agent.id, user=whose)]
    other_agent.settle()
    client = api.with_key(role, agent, user if end_user else None)
    own = {row["kind"]: row["id"] for row in cypher(IDS, agent=agent.id, user=None)} | {"turn": turn["id"]}
    parents = {kind: f"{kind.lower()} (%s) {{ %s }}" for kind in ("Query", "Mutation", "Subscription")}
    parents["Viewer"] = "query (%s) { viewer { %s } }"
    for kind in ("Agent", "User", "Session", "Turn"):
        parents[kind] = f'query (%s) {{ {kind.lower()}(id: "{own[kind.lower()]}") {{ %s }} }}'
    for kind, short in (("Fact", ""), ("Commitment", ""), ("Trajectory", ""), ("SessionSummary", "summary")):
        parents[kind] = (
            f'query (%s) {{ node(id: "{own[short or kind.lower()]}") {{ ... on {kind} {{ %s }} }} }}'
        )
    if end_user:
        parents["Session"] = "query (%s) { viewer { sessions(first: 1) { nodes { %s } } } }"
    before = cypher("MATCH (n {agent_id: $id}) RETURN properties(n) AS n ORDER BY n.id", id=other_agent.id)

    tried = set()
    for kind, name, text, variables in operations(KeyRole(role), parents):
        if text is None:  # These share their fields' code with SessionSummary.
            assert kind in ("Digest", "Portrait")
            continue
        tried.add(name)
        unknown = ask(client, text, variables("turn_0"))
        assert "Cannot query" not in str(unknown)
        assert "Variable '$" not in str(unknown)
        for id in foreign:
            assert ask(client, text, variables(id)) == unknown, (kind, name, id)

    assert {"chat", "sessionStart", "session", "turns"} <= tried
    assert (
        cypher("MATCH (n {agent_id: $id}) RETURN properties(n) AS n ORDER BY n.id", id=other_agent.id)
        == before
    )
