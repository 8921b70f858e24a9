import json

from prov.model import ProvActivity, ProvDerivation, ProvDocument, ProvEntity, ProvUsage

from memory_graph.traces.prov import as_prov
from tests.support.command import finished, on_database


def values(record, name):
    return [str(value) for key, value in record.attributes if str(key) == name]


def related(document, kind, *names):
    return [
        tuple(value for name in names for value in values(each, name)) for each in document.get_records(kind)
    ]


def dangling(document):
    declared = {each.identifier for each in document.get_records() if each.is_element()}
    ends = {
        end for each in document.get_records() if each.is_relation() for _, end in each.formal_attributes[:2]
    }
    return ends - declared


def test_a_facts_trace_is_read_by_the_prov_package(history, api, rastro, login, tmp_path):
    finished(rastro("export", "--trace", history, "-o", tmp_path / "trace.json", **on_database(login)))

    document = ProvDocument.deserialize(str(tmp_path / "trace.json"))

    first, second = f"rastro:{history}-r1", f"rastro:{history}-r2"
    texts = {str(each.identifier): values(each, "prov:value") for each in document.get_records(ProvEntity)}
    assert (texts[first], texts[second]) == (["Lives in Quito."], ["Lives in Cuenca."])
    derivations = related(document, ProvDerivation, "prov:generatedEntity", "prov:type", "rastro:quote")
    assert {(second, "prov:Revision"), (first, "prov:Quotation", "I live in Quito")} <= set(derivations)
    sent = api.node(history, "injections { nodes { revision turn { id } } }")["injections"]["nodes"]
    uses = {use for use in related(document, ProvUsage, "prov:activity", "prov:entity") if history in use[1]}
    assert uses == {
        (f"rastro:{each['turn']['id']}", f"rastro:{history}-r{each['revision']}") for each in sent
    }
    assert {revision for _, revision in uses} == {first, second}
    assert dangling(document) == set()


def test_every_turn_and_derived_text_has_a_whole_document(history, api, cypher):
    nodes = cypher("MATCH (n) WHERE n:Turn OR n:Derived OR n:Memory RETURN n.id AS id")

    for id in (node["id"] for node in nodes):
        trace = api.server.call(lambda services, id=id: as_prov(services.database, id))
        document = ProvDocument.deserialize(content=json.dumps(trace))
        [subject] = document.get_record(f"rastro:{id}")
        assert isinstance(subject, ProvActivity if id.startswith("turn") else ProvEntity)
        assert dangling(document) == set()
    assert {node["id"].partition("_")[0] for node in nodes} >= {"turn", "summary", "portrait", "commitment"}


def test_notes_are_exported_as_the_route_gives_them(api, agent, user, rastro, login):
    note = {"turnId": user.say("Hello")["id"], "text": "Too curt.", "betterReply": "Hello, Ana!"}
    api.do("noteAdd", "note { id }", **note)

    output = finished(rastro("export", "--agent", agent.id, "--notes", **on_database(login)))

    assert output == api.http.get(f"/agents/{agent.id}/notes.jsonl").text
    assert json.loads(output)["chosen"] == "Hello, Ana!"


def test_a_failed_export_leaves_no_file(agent, rastro, login, tmp_path):
    command = rastro(
        "export", "--agent", agent.id, "--user", "nobody", "-o", tmp_path / "a.jsonl", **on_database(login)
    )

    assert "no user with this id" in finished(command, 1)
    assert list(tmp_path.glob("a.jsonl*")) == []
