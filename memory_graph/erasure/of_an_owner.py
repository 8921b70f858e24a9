"""What erasing a user, or an agent, does to one owner's texts. Ids, times and links stay, as tombstones."""

from memory_graph.erasure.plan import Plan
from memory_graph.model.erasures import ERASED
from memory_graph.model.memories import quarantine

_OF_A_MESSAGE = ("name", "external_id", "tool_calls_json", "tool_call_id", "vectors", "secrets", "withheld")


def erase_everything(plan: Plan) -> None:
    texts = plan.texts
    for session in texts.sessions.values():
        plan.close_session(session)
    for message in texts.messages:
        plan.rewrite(message, text=ERASED, passages=(), **dict.fromkeys(_OF_A_MESSAGE), **quarantine(None))
    for part in texts.parts:
        plan.rewrite(part, prefix="", text=ERASED)
    for memory in texts.memories:
        if not memory.erasure_id:
            plan.blank_memory(memory)
    for revision in texts.revisions:
        plan.rewrite_revision(revision, ERASED)
    for derived in texts.derived:
        if not derived.erasure_id:
            plan.blank_derived(derived)
    for reference in texts.references:
        plan.rewrite_reference(reference, name=ERASED, kind=ERASED, locator=ERASED)
    for note in texts.notes:
        plan.delete_note(note)
    for turn in texts.commented_turns:
        plan.delete_rating_comment(turn)
    for claim in texts.claims:
        plan.blank_claim(claim)
    plan.close_owner()
