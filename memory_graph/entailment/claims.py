"""Whether someone's words bear out a claim that was made of them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from memory_graph.entailment.framing import Pair, Words, of_a_closing, of_a_fact, of_a_promise, of_any_promise
from memory_graph.entailment.judging import Entailment, Judgement
from memory_graph.entailment.values import compare_values, give_other_amounts
from memory_graph.model.vocabulary import ClaimOutcome, CommitmentState
from memory_graph.text.cues import statements_and_questions

BORNE_OUT = 0.4
DENIED = 0.85
_TAKEN_BACK = 0.95
_SOME_PROMISE = 0.05
_NO_ANSWER = "Hmm."

Framing = Callable[[Words, str], Pair]


class ClaimVerdict(NamedTuple):
    outcome: ClaimOutcome
    reason: str
    score: float | None = None
    """For a kept claim, the probability that its words entail it."""


_UNSURE = ClaimVerdict(ClaimOutcome.HELD, "Its quote may not say this.")
_DENIED = ClaimVerdict(ClaimOutcome.REJECTED, "Its quote says otherwise.")


@dataclass(frozen=True)
class ClaimEvidence:
    words: Words
    """The whole sentences that the quote is in."""
    today: date
    background: str = ""
    """What the speaker had said before them, which may tell who "she" is or what "it" was."""
    afterthought: str = ""
    """What they added straight after, which may take it back."""


async def check_claim(
    model: Entailment, claim: str, evidence: ClaimEvidence, framing: Framing = of_a_fact
) -> ClaimVerdict:
    words, background = evidence.words, evidence.background

    async def judge(*said: str, before: str = words.before) -> tuple[Judgement, list[str]]:
        heard = Words(" ".join(said), before, words.by)
        reworded, unsaid = compare_values(claim, f"{heard.said}\n{heard.before}", evidence.today)
        judgement = await model.judge_one(*framing(heard, reworded))
        return judgement._replace(entails=0) if unsaid else judgement, unsaid

    judgement, unsaid = await judge(words.said)
    # If the other's statement would bear a fact out whatever the reply, the reply must do so by itself.
    stated = statements_and_questions(words.before)[0].strip() if framing is of_a_fact else ""
    is_kept = judgement.entails >= BORNE_OUT
    if is_kept and stated and (await judge(_NO_ANSWER, before=stated))[0].entails >= judgement.entails / 3:
        judgement, unsaid = await judge(words.said, before="")
    if judgement.entails >= BORNE_OUT:
        if (
            evidence.afterthought
            and (await judge(words.said, evidence.afterthought))[0].contradicts >= _TAKEN_BACK
        ):
            return ClaimVerdict(ClaimOutcome.HELD, "The words after its quote may take it back.")
        return _verdict(judgement)
    if background and (in_context := (await judge(background, words.said))[0]).entails >= BORNE_OUT:
        if (await judge(background))[0].entails >= BORNE_OUT:
            return ClaimVerdict(ClaimOutcome.HELD, "It rests on earlier words, and not on its quote.")
        return _verdict(in_context)
    if unsaid and judgement.contradicts < DENIED:
        return ClaimVerdict(ClaimOutcome.HELD, f"Its quote does not give {' or '.join(unsaid)}.")
    return _verdict(judgement)


async def check_promise(model: Entailment, commitment: str, evidence: ClaimEvidence) -> ClaimVerdict:
    """A commitment's text need not say that it is one, so its quote must also read as some promise."""
    verdict = await check_claim(model, commitment, evidence, of_a_promise)
    kept = verdict.outcome == ClaimOutcome.KEPT
    if kept and (await model.judge_one(*of_any_promise(evidence.words))).entails < _SOME_PROMISE:
        return ClaimVerdict(ClaimOutcome.HELD, "Its quote may be no promise.")
    return verdict


async def check_closing(
    model: Entailment, commitment: str, state: CommitmentState, words: Words
) -> ClaimVerdict:
    verdict = _verdict(await model.judge_one(*of_a_closing(words, commitment, state)))
    is_done = verdict.outcome == ClaimOutcome.KEPT and state == CommitmentState.DONE
    if is_done and give_other_amounts(commitment, words.said):
        return ClaimVerdict(ClaimOutcome.HELD, "Its quote gives another amount than was promised.")
    return verdict


def _verdict(judgement: Judgement) -> ClaimVerdict:
    if judgement.entails >= BORNE_OUT:
        return ClaimVerdict(ClaimOutcome.KEPT, "Its quote bears it out.", round(judgement.entails, 3))
    return _DENIED if judgement.contradicts >= DENIED else _UNSURE
