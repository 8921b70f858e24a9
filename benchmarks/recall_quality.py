"""Measures what a real server recalls, over HTTP, with no language model.

    python -m benchmarks.recall_quality                             the customer set
    python -m benchmarks.recall_quality --locomo PATH/locomo.json   LoCoMo too

Histories go in through `transcriptImport`, and the rule engine extracts from them. So the figures include
facts, withholding and the cut-off.
"""

import argparse
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks import customers, locomo
from benchmarks.customers import Customer, Found, Result
from benchmarks.harness import Client, running_rastro
from memory_graph.local_models.catalogue import EMBEDDING_MODELS

# A turn leaves out of its recalled layer the facts that it sends anyway, and here that would be all of them.
# `User.recall` does not depend on this setting.
NO_CORE_FACTS = {"core_tokens": 0}

_SOURCES = "sources { nodes { message { externalId } } }"
_ITEM = f"item {{ ... on Message {{ externalId }} ... on Memory {{ {_SOURCES} }} }}"
_RECALL = """query ($user: ID!, $text: String!) { node(id: $user) { ... on User {
    recall(query: $text) { text item { __typename } messages { externalId } } } } }"""
_MEMORIES = f"""query ($user: ID!) {{ node(id: $user) {{ ... on User {{
    facts {{ nodes {{ text status {_SOURCES} }} }} commitments {{ nodes {{ text status {_SOURCES} }} }} }} }} }}"""


def recall(client: Client, user_id: str, text: str) -> list[Found]:
    return [
        Found(
            hit["text"],
            [said["externalId"] for said in hit["messages"]],
            hit["item"]["__typename"] != "Message",
        )
        for hit in client(_RECALL, user=user_id, text=text)["recall"]
    ]


def ask_locomo(
    client: Client, user_id: str, conversation: locomo.Conversation
) -> Iterator[tuple[locomo.Question, locomo.Recall]]:
    """For a conversation that is already imported and settled."""
    for question in conversation.questions:
        recalled = (message for found in recall(client, user_id, question.text) for message in found.messages)
        yield question, locomo.evidence_recall(conversation, question, recalled)


def measure_locomo(
    client: Client, conversations: Sequence[locomo.Conversation]
) -> list[tuple[locomo.Question, locomo.Recall]]:
    """Imports the conversations for a new agent and asks their questions. `locomo.report` sums them up."""
    agent_id = client.create_agent()
    users = [(client.import_conversation(agent_id, each), each) for each in conversations]
    client.settle(agent_id)
    return [result for user_id, each in users for result in ask_locomo(client, user_id, each)]


def measure_customers(client: Client, everyone: Sequence[Customer]) -> list[Result]:
    """Likewise, on a server with `NO_CORE_FACTS`. `customers.report` sums them up."""
    agent_id = client.create_agent()
    users = [(client.import_conversation(agent_id, each.conversation), each) for each in everyone]
    client.settle(agent_id)
    results = []
    for user_id, customer in users:
        memories = _standing_memories(client, user_id)
        for question in customer.questions:
            if question.before:
                session_id = client.start_session(agent_id, customer.conversation.id, "TEST")
                recalled = _follow_up(client, session_id, question)
            else:
                recalled = recall(client, user_id, question.text)
            results.append(Result(customer, question, recalled, memories))
    return results


def _follow_up(client: Client, session_id: str, question: customers.Question) -> list[Found]:
    message, reply = question.before
    client.complete(client.prepare(session_id, message, "id")["id"], reply)
    turn = client.prepare(session_id, question.text, f"manifest {{ injections {{ layer text {_ITEM} }} }}")
    sent = (each for each in turn["manifest"]["injections"] if each["layer"] == "RECALLED")
    return [_found(each["text"], each["item"]) for each in sent]


def _standing_memories(client: Client, user_id: str) -> list[Found]:
    rows = (row for page in client(_MEMORIES, user=user_id).values() for row in page["nodes"])
    return [_found(row["text"], row) for row in rows if row["status"] != "CONTRADICTED"]


def _found(text: str, item: dict[str, Any]) -> Found:
    if "sources" in item:
        return Found(text, [source["message"]["externalId"] for source in item["sources"]["nodes"]], True)
    return Found(text, [item["externalId"]], False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--locomo", type=Path, help="LoCoMo's JSON file")
    parser.add_argument(
        "--model", choices=list(EMBEDDING_MODELS), help="one embedding model, in place of both"
    )
    arguments = parser.parse_args()

    for model in [arguments.model] if arguments.model else EMBEDDING_MODELS:
        with running_rastro(embedding_model=model, **NO_CORE_FACTS) as rastro:
            client = rastro.client()
            print(f"\n{model}, customers, in the top {customers.TOP}")
            print(customers.report(measure_customers(client, customers.load_customers(datetime.now(UTC)))))
            if arguments.locomo:
                print(f"\n{model}, LoCoMo")
                print(locomo.report(measure_locomo(client, locomo.load_conversations(arguments.locomo))))


if __name__ == "__main__":
    main()
