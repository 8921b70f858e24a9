"""How each question is put to the model, as a premise and a hypothesis.

The model's adapters were fitted on these wordings, so changing one calls for fitting again.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from memory_graph.model.vocabulary import CommitmentState, Role

Pair = tuple[str, str]

_MOST_BEFORE = 320
_THE_USER = re.compile(r"^user\b|\bthe user\b", re.IGNORECASE)
_JSON_FIELD = re.compile(r'"(?P<name>[^"]+)"\s*:\s*(?P<value>"(?:[^"\\]|\\.)*"|\[[^][{}]*\]|[\w.+-]+)?,?')
_ENDINGS = {
    CommitmentState.DONE: "That has now been done.",
    CommitmentState.ABANDONED: "That has been called off.",
}


class Words(NamedTuple):
    """What someone said, and what the other had said just before."""

    said: str
    before: str = ""
    by: Role = Role.USER

    def as_premise(self) -> str:
        if self.by == Role.TOOL:
            return _of_a_record(self.said)
        speaker, other = ("assistant", "user") if self.by == Role.ASSISTANT else ("user", "assistant")
        answer = f'The {speaker} says: "{self.said}"'
        return f'The {other} says: "{self.before}" {answer}' if self.before else answer


def of_a_fact(words: Words, fact: str) -> Pair:
    return words.as_premise(), _with_a_subject(fact)


def of_a_promise(words: Words, commitment: str) -> Pair:
    return words.as_premise(), commitment


def of_any_promise(words: Words) -> Pair:
    return of_a_promise(words, f"The {words.by.lower()} promised to do something.")


def of_a_closing(words: Words, commitment: str, state: CommitmentState) -> Pair:
    return f"{commitment} Later: {words.as_premise()}", _ENDINGS[state]


def of_a_reply(conversation: Sequence[tuple[Role, str]], passage: str) -> str:
    """Returns the premise for uses, which ends in the passage. Each hypothesis is a memory as it stands."""
    before = " ".join(f"{role.title()}: {text[-_MOST_BEFORE:]}" for role, text in conversation[-3:])
    return f"{before[-_MOST_BEFORE:]} Reply: {passage}"


def of_a_request_to_forget(words: Words) -> Pair:
    return words.as_premise(), "The user asks the assistant to forget this, or not to remember it."


def of_an_objection(words: Words) -> Pair:
    return words.as_premise(), "The user tells the assistant that it is wrong."


def of_two_facts(new: str, old: str) -> Pair:
    return _with_a_subject(new), _with_a_subject(old)


def _of_a_record(record: str) -> str:
    """The model reads JSON poorly, so its fields are put as the user's own sentences. It may be only a fragment."""

    def as_said(field: re.Match[str]) -> str:
        name, value = field["name"].replace("_", " "), field["value"]
        if value:
            return f" My {name} is {value}."
        # The outermost object, such as "customer" or "data", is the user's own. One inside it may be a relative's.
        return f" My {name}:" if record[: field.start()].strip("[{ \n") else ""

    sentences, fields = _JSON_FIELD.subn(as_said, record)
    if not fields:
        return f"The user is the customer in this record: {record}"
    return Words(" ".join(re.sub(r'[]["{}]', "", sentences).split())).as_premise()


def _with_a_subject(fact: str) -> str:
    """Facts mostly have none. The model reads past this one where a fact has its own, and in any language."""
    if _THE_USER.search(fact):
        return _THE_USER.sub("The user", fact)
    return f"The user {fact[:1].lower()}{fact[1:]}"
