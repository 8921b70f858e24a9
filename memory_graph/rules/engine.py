"""Walk a turn's clauses and gather the facts, promises and closures in them."""

from collections.abc import Iterator, Sequence

from memory_graph.model.vocabulary import Role
from memory_graph.rules.answers import answered
from memory_graph.rules.candidates import Candidate, Closure, OpenCommitment, Proposal, Span, Utterance
from memory_graph.rules.clauses import Clause, asserted_clauses, asserted_sentences
from memory_graph.rules.closures import Task, closure_in, task_of
from memory_graph.rules.facts import fact_in
from memory_graph.rules.lifted_wishes import lifted_wish_in
from memory_graph.rules.occasions import names_an_occasion
from memory_graph.rules.promises import promise_in
from memory_graph.rules.references import last_thing, with_subject
from memory_graph.rules.self_corrections import without_slips
from memory_graph.rules.wishes import INSTRUCTION, undated, wish_in

# Recorded on every row, so change it when the same words would give a different memory.
RULES_VERSION = "rules-6"

_NEARBY = 12
_RECENT = 400


def extract_by_rules(
    utterances: Sequence[Utterance],
    open_commitments: Sequence[OpenCommitment],
    earlier: Sequence[Utterance] = (),
) -> Proposal:
    """Reads one turn. `earlier` is the turn before, whose question this one may answer."""
    tasks = [task_of(commitment) for commitment in open_commitments]
    candidates: list[Candidate] = []
    closures: dict[str, Closure] = {}
    talk = [each for each in earlier if each.role is not Role.TOOL and each.text]
    last_words = ""
    for utterance in utterances:
        if utterance.role is Role.TOOL:
            continue
        clauses = asserted_clauses(utterance.text)
        stated = without_slips(list(_candidates(utterance, clauses, last_words)), utterance.text)
        candidates += _with_answers(talk, utterance, stated)
        closures |= {closure.commitment_id: closure for closure in _closures(utterance, clauses, tasks)}
        talk.append(utterance)
        last_words = utterance.text[-_RECENT:]
    return Proposal(_settled(candidates), tuple(closures.values()))


def _with_answers(talk: list[Utterance], reply: Utterance, stated: list[Candidate]) -> list[Candidate]:
    """Adds what the reply says as an answer. Words that are a statement by themselves are read only once."""
    if reply.role is not Role.USER or not talk or talk[-1].role is not Role.ASSISTANT:
        return stated
    before = next((each.text[-_RECENT:] for each in reversed(talk) if each.role is Role.USER), "")
    found = answered(talk[-1], reply, before=before)
    # "I'm a 44" says more as the answer to "What's your shoe size?".
    stated = [each for each in stated if each.topic != "size" or not found]
    opening = min((each.evidence.start for each in stated), default=len(reply.text))
    return [each for each in found if each.evidence.start < opening] + stated


def _candidates(utterance: Utterance, clauses: list[Clause], last_words: str) -> Iterator[Candidate]:
    previous = ""
    wishes = list(_wishes_for_an_occasion(utterance))
    yield from wishes
    for clause in clauses:
        evidence = Span(utterance.message_id, clause.start, clause.end)
        previous = said = with_subject(undated(clause.text), previous, continues=clause.continues)
        if clause.conditional or not said:
            continue
        if any(each.evidence.start < clause.end and clause.start < each.evidence.end for each in wishes):
            continue
        found = None
        if utterance.role is Role.USER:
            context = utterance.text[max(0, clause.start - _NEARBY) : clause.end + _NEARBY]
            found = fact_in(said, evidence, utterance.at, context=context)
            found = (
                found or wish_in(said, evidence, sentence=clause.sentence) or lifted_wish_in(said, evidence)
            )
        recent = f"{last_words} {utterance.text[max(0, clause.start - _RECENT) : clause.start]}"
        if found := found or promise_in(clause.text, evidence, utterance, thing=last_thing(recent)):
            yield found


def _wishes_for_an_occasion(utterance: Utterance) -> Iterator[Candidate]:
    if utterance.role is Role.USER and names_an_occasion(utterance.text):
        for said in asserted_sentences(utterance.text):
            evidence = Span(utterance.message_id, said.start, said.end)
            if names_an_occasion(said.text) and (
                wish := wish_in(undated(said.text), evidence, sentence=said.sentence)
            ):
                yield wish


def _closures(utterance: Utterance, clauses: list[Clause], tasks: list[Task]) -> Iterator[Closure]:
    for clause in clauses if tasks else ():
        if not clause.conditional and (closed := closure_in(clause.text, utterance.role, tasks)):
            yield Closure(*closed, Span(utterance.message_id, clause.start, clause.end))


def _settled(candidates: list[Candidate]) -> tuple[Candidate, ...]:
    """The last candidate for each text or topic, except that "not Lima" never displaces "Quito"."""
    kept: dict[str, Candidate] = {}
    for candidate in candidates:
        denies = (candidate.value or "").startswith("not ")
        # "Never use bullets" is a wish of its own beside "Reply in steps".
        name = (
            candidate.text if denies and INSTRUCTION in candidate.tags else candidate.topic or candidate.text
        )
        if name not in kept or not denies:
            kept[name] = candidate
    return tuple(kept.values())
