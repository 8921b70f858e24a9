"""A memory's trace as a tree, from the same GraphQL query that any client would send."""

from typing import Any

from rich.text import Text
from rich.tree import Tree

from graph_api.cli.terminal import printable
from graph_api.context import Context
from graph_api.limits import Allowances
from graph_api.root import schema
from memory_graph.access.records import ROOT
from memory_graph.errors import StartupError
from memory_graph.services import Services

_SPEAKERS = (("User", "userMessage"), ("Agent", "reply"))
_TRACE = """
query ($id: ID!) {
  node(id: $id) {
    id
    ... on Memory {
      text status provenance
      user { externalId }
      portraits(first: 3) { nodes { version status text injections { totalCount } } }
      sources(first: 5) { totalCount nodes { quote turn { ...Place } } }
      injections(first: 5) { totalCount nodes { layer rank turn { ...Place userMessage { text } reply { text } } } }
    }
  }
}
fragment Place on Turn { index at session { number } }
"""


async def trace_tree(services: Services, memory_id: str) -> Tree:
    result = await schema.execute(
        _TRACE, {"id": memory_id}, Context(services, Allowances(services.settings), ROOT)
    )
    if result.errors or not result.data:
        raise StartupError(f"The trace could not be read: {result.errors}")
    memory = result.data["node"]
    whose = f"user {memory['user']['externalId']}" if memory["user"] else "agent knowledge"
    about = f"{memory['id']} · {whose} · {memory['status']} · {memory['provenance']}"
    tree = Tree(_lines((memory["text"], "bold"), (about, "dim")))

    sources = _branch(tree, "Extracted at", memory["sources"])
    for source in memory["sources"]["nodes"]:
        sources.add(_lines((_place(source["turn"]), "cyan"), (f"“{source['quote']}”", "italic")))
    injections = _branch(tree, "Injected in", memory["injections"])
    for each in memory["injections"]["nodes"]:
        turn = each["turn"]
        said = [(f"{who}: {turn[key]['text']}", "") for who, key in _SPEAKERS if turn[key]]
        injections.add(_lines((f"{_place(turn)} · {each['layer']}, rank {each['rank']}", "cyan"), *said))
    for portrait in memory["portraits"]["nodes"]:
        title = f"Harvested into portrait {portrait['version']} ({portrait['status']})"
        title += f", itself injected in {portrait['injections']['totalCount']} turns"
        tree.add(_lines((title, "bold green"), (portrait["text"], "italic")))
    return tree


def _branch(tree: Tree, title: str, page: dict[str, Any]) -> Tree:
    total, shown = page["totalCount"], len(page["nodes"])
    rest = f" (the first {shown})" if shown < total else ""
    return tree.add(Text(f"{title} {total} turn{'' if total == 1 else 's'}{rest}", "bold green"))


def _place(turn: dict[str, Any]) -> str:
    return f"Session {turn['session']['number']}, turn {turn['index']} · {turn['at'][:10]}"


def _lines(*lines: tuple[str, str]) -> Text:
    return Text("\n").join(Text(printable(text), style) for text, style in lines)
