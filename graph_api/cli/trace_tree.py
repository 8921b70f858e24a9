"""A trace as a tree, from the same GraphQL query that any client would send."""

from itertools import groupby
from typing import Any

from rich.text import Text
from rich.tree import Tree

from graph_api.cli.terminal import printable
from graph_api.context import Context
from graph_api.limits import RateLimiter
from graph_api.root import schema
from memory_graph.model.errors import StartupError
from memory_graph.model.keys import ROOT
from memory_graph.services import Services

Found = dict[str, Any]

_SPEAKERS = (("User", "userMessage"), ("Agent", "reply"))
_RELATIONS = {"DRAWS_ON": "draws on", "CONTRADICTS": "goes against"}
_HEADING = "bold green"
_TRACE = """
query ($id: ID!, $n: Int!) {
  node(id: $id) {
    id __typename
    ... on Memory {
      text status provenance deletedAt expiredInjectionCount
      user { externalId }
      revisions { number text author }
      portraits(first: 3) { nodes { version status text injections { totalCount } } }
      sources(first: $n) { totalCount nodes { quote turn { ...Place } } }
      uses(first: $n) { ...Uses }
      injections(first: $n) { ...Injections }
      inside: impact(reception: [INSIDE], mode: [LIVE, TEST, TRAINING]) { turnCount }
    }
    ... on Derived {
      text current expiredInjectionCount
      rows: sources(first: $n) { totalCount nodes { id text } }
      uses(first: $n) { ...Uses }
      injections(first: $n) { ...Injections }
    }
    ... on Turn {
      ...Place ...Said promptExpiredAt usesMethod
      manifest { tokenCount injections { layer text score item { id } } sentInside { id text } }
      extracted { id text }
      used: uses {
        ...Words sentText
        item { id ... on Memory { extractedAt { quote turn { ...Place } } } ... on Message { turn { ...Place } } }
      }
    }
  }
}
fragment Place on Turn { index at channel session { number } }
fragment Words on Use { quote relation score }
fragment Uses on UseConnection { totalCount nodes { ...Words turn { ...Place } } }
fragment Said on Turn { userMessage { text } reply { text } }
fragment Injections on InjectionConnection { totalCount nodes { layer rank turn { ...Place ...Said } } }
"""


async def trace_tree(services: Services, node_id: str, limit: int) -> Tree:
    context = Context(services, RateLimiter(services.settings), ROOT)
    result = await schema.execute(_TRACE, {"id": node_id, "n": limit}, context)
    if result.errors or not result.data:
        raise StartupError(f"The trace could not be read: {result.errors}")
    found = result.data["node"] or {}
    for own_field, tree_of in (
        ("provenance", _of_a_memory),
        ("rows", _of_a_derived_text),
        ("index", _of_a_turn),
    ):
        if own_field in found:
            return tree_of(found)
    raise StartupError("No memory, portrait, summary, digest or turn has this id.")


def _of_a_memory(memory: Found) -> Tree:
    whose = f"user {memory['user']['externalId']}" if memory["user"] else "agent knowledge"
    status = "DELETED" if memory["deletedAt"] else memory["status"]
    tree = Tree(
        _lines(
            (memory["text"], "bold"), (f"{memory['id']} · {whose} · {status} · {memory['provenance']}", "dim")
        )
    )
    sources = _branch(tree, "Extracted at", memory["sources"], "turn")
    for source in memory["sources"]["nodes"]:
        sources.add(_lines((_place(source["turn"]), "cyan"), (f"“{source['quote']}”", "italic")))
    for each in memory["revisions"] if len(memory["revisions"]) > 1 else ():
        by = f", by {each['author']}" if each["author"] else ""
        tree.add(_lines((f"Revision {each['number']}{by}", _HEADING), (each["text"], "")))
    _add_injections(tree, memory)
    if turns := memory["inside"]["turnCount"]:
        title = f"Sent only inside a derived text or an excerpt in {turns} turn{'' if turns == 1 else 's'}"
        tree.add(Text(title, _HEADING))
    for portrait in memory["portraits"]["nodes"]:
        title = f"Harvested into portrait {portrait['version']} ({portrait['status']})"
        title += f", itself injected in {portrait['injections']['totalCount']} turns"
        tree.add(_lines((title, _HEADING), (portrait["text"], "italic")))
    _add_uses(tree, memory["uses"])
    return tree


def _of_a_derived_text(derived: Found) -> Tree:
    about = f"{derived['id']} · {derived['__typename']} · {'current' if derived['current'] else 'replaced'}"
    tree = Tree(_lines((derived["text"], "bold"), (about, "dim")))
    rows = _branch(tree, "Written from", derived["rows"], "row")
    for row in derived["rows"]["nodes"]:
        rows.add(_lines((row["text"], ""), (row["id"], "dim")))
    _add_injections(tree, derived)
    _add_uses(tree, derived["uses"])
    return tree


def _of_a_turn(turn: Found) -> Tree:
    tree = Tree(_lines((_place(turn), "bold"), (turn["id"], "dim"), *_said(turn)))
    manifest = turn["manifest"]
    expired_at = turn["promptExpiredAt"]
    missing = f"Its prompt expired on {expired_at[:10]}" if expired_at else "No prompt was recorded"
    title = f"Received a prompt of {manifest['tokenCount']:,} tokens" if manifest else missing
    received = tree.add(Text(title, _HEADING))
    for layer, sent in groupby(manifest["injections"] if manifest else (), lambda each: each["layer"]):
        branch = received.add(Text(layer, "cyan"))
        for each in sent:
            score = "" if each["score"] is None else f" · score {each['score']}"
            branch.add(_lines((each["text"], ""), (f"{each['item']['id']}{score}", "dim")))
    for memory in manifest["sentInside"] if manifest else ():
        received.add(
            _lines(("Inside one of those texts", "cyan"), (memory["text"], ""), (memory["id"], "dim"))
        )
    for memory in turn["extracted"]:
        tree.add(_lines(("A source of", _HEADING), (memory["text"], ""), (memory["id"], "dim")))
    if turn["used"]:
        _add_used(tree.add(Text("Its reply used, by estimate", _HEADING)), turn["used"])
    elif turn["usesMethod"]:
        tree.add(Text("No use was found in its reply, by estimate", _HEADING))
    elif turn["reply"] and manifest and manifest["injections"]:
        tree.add(Text("Its reply has not been searched for uses", _HEADING))
    return tree


def _add_injections(tree: Tree, item: Found) -> None:
    branch = _branch(tree, "Injected in", page := item["injections"], "turn")
    if expired := item["expiredInjectionCount"]:
        branch.add(Text(f"And in {expired:,} more, whose prompts have expired", "dim"))
    for each in page["nodes"]:
        branch.add(
            _lines(
                (f"{_place(each['turn'])} · {each['layer']}, rank {each['rank']}", "cyan"),
                *_said(each["turn"]),
            )
        )


def _add_uses(tree: Tree, page: Found) -> None:
    branch = _branch(tree, "Used, by estimate, in", page, "turn")
    for use in page["nodes"]:
        about = f"{_place(use['turn'])} · {_RELATIONS[use['relation']]} it · score {use['score']:.2f}"
        branch.add(_lines((about, "cyan"), (f"“{use['quote']}”", "italic")))


def _add_used(branch: Tree, uses: list[Found]) -> None:
    for use in uses:
        item = use["item"]
        memory = branch.add(_lines((f"“{use['quote']}”", "italic"))).add(
            _lines(
                (f"{_RELATIONS[use['relation']]}: {use['sentText']}", ""),
                (f"{item['id']} · score {use['score']:.2f}", "dim"),
            )
        )
        if source := item.get("extractedAt"):
            memory.add(_lines((_place(source["turn"]), "cyan"), (f"“{source['quote']}”", "italic")))
        elif "turn" in item:
            memory.add(_lines((_place(item["turn"]), "cyan")))


def _branch(tree: Tree, title: str, page: Found, unit: str) -> Tree:
    total, shown = page["totalCount"], len(page["nodes"])
    rest = f" (the first {shown})" if shown < total else ""
    return tree.add(Text(f"{title} {total} {unit}{'' if total == 1 else 's'}{rest}", _HEADING))


def _place(turn: Found) -> str:
    way = {"MCP": " · over MCP", "SEARCH": " · a search"}.get(turn["channel"], "")
    return f"Session {turn['session']['number']}, turn {turn['index']} · {turn['at'][:10]}{way}"


def _said(turn: Found) -> list[tuple[str, str]]:
    return [(f"{who}: {turn[key]['text']}", "") for who, key in _SPEAKERS if turn[key]]


def _lines(*lines: tuple[str, str]) -> Text:
    return Text("\n").join(Text(printable(text), style) for text, style in lines)
