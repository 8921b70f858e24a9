"""A builder's decision on a held claim."""

from contextlib import suppress

from memory_graph.extraction.claims import HELD_JSON, REASONS, Judged, screen
from memory_graph.extraction.proposing import check_still_counts, refusing_if_a_model_fails
from memory_graph.extraction.reading import Reading, read_exchange
from memory_graph.extraction.revisiting import jobs_owed
from memory_graph.extraction.settling import settle
from memory_graph.memories.draft import Draft
from memory_graph.model.claims import Claim
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.jobs import Job
from memory_graph.model.vocabulary import ClaimOutcome, Rejection, ReviewState
from memory_graph.queue.lanes import Outdated, add_jobs, wake_lanes
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.store.nodes import require
from memory_graph.store.positions import read_position

_OUTCOMES = {
    ReviewState.RELEASED: (ClaimOutcome.KEPT, "A builder accepted it."),
    ReviewState.DISMISSED: (ClaimOutcome.REJECTED, "A builder dismissed it."),
}


async def review_claim(services: Services, claim_id: str, verdict: ReviewState, author: str) -> Claim:
    """Records a builder's verdict. RELEASED accepts the claim, DISMISSED rejects it, and KEPT leaves it held."""
    while (
        claim := await require(services.database, Claim, claim_id, "id", "text under review")
    ).review_state != verdict:
        _check_held(claim)
        decided = _decided(services, claim, verdict, author)
        with suppress(Outdated), refusing_if_a_model_fails():
            if verdict == ReviewState.RELEASED:
                await _accept(services, claim, decided, author)
            else:
                await _replace(services, claim, decided)
    return claim


def _check_held(claim: Claim) -> None:
    if claim.erasure_id:
        raise erased("claim", "id")
    if claim.outcome != ClaimOutcome.HELD:
        message = f"This claim is {claim.outcome}, and only a HELD one can be decided on."
        raise Refusal(ErrorCode.CONFLICT, message, "id")


def _decided(services: Services, claim: Claim, verdict: ReviewState, author: str) -> Claim:
    outcome, reason = _OUTCOMES.get(verdict, (claim.outcome, claim.reason))
    review = {"review_state": verdict, "reviewed_at": services.now(), "reviewed_by": author}
    return claim.ended(outcome, reason, quarantine_reason=claim.quarantine_reason, **review)


async def _accept(services: Services, claim: Claim, accepted: Claim, author: str) -> None:
    """Puts the claim into memory as if its check had passed. What may never be remembered is still refused."""
    position = await read_position(services.database, turn_id=claim.turn_id)
    check_still_counts(position, "id")
    exchange = await read_exchange(services, position)
    reading = Reading(services, position, exchange, claim.extractor, claim.extractor_version)
    proposed = HELD_JSON.validate_json(claim.held_json or "")
    passed = Rejection.NO_EVIDENCE if reading.is_withheld(proposed.evidence) else screen(reading, proposed)
    if isinstance(passed, Rejection):
        raise Refusal(ErrorCode.CONFLICT, f"{REASONS[passed]} Dismiss this claim.", "id")
    jobs: list[Job] = []

    async def revisit_later_turns(transaction: Runner, draft: Draft) -> None:
        jobs[:] = await jobs_owed(transaction, draft, position.session, position.messages[0])
        await add_jobs(transaction, jobs)

    await settle(reading, [Judged(accepted, passed)], author=author, and_then=revisit_later_turns)
    wake_lanes(services, jobs)


async def _replace(services: Services, claim: Claim, decided: Claim) -> None:
    """Stores the decision, unless the claim has changed since it was read."""

    async def work(transaction: Runner) -> None:
        rows = await transaction.run("extraction/lock_claims", id=claim.turn_id)
        if rows and claim in map(Claim.model_validate, rows[0]["claims"]):
            await transaction.run(
                "extraction/save_claims", turn_id=claim.turn_id, claims=[decided.properties()], events=[]
            )

    await services.database.transact(work)
