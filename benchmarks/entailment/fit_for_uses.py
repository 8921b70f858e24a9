"""Fits the entailment model's second adapter (LoRA), with which it judges uses. It needs torch.

    python -m benchmarks.entailment.fit_for_uses

It is fitted on top of the first adapter and beside the signals, so refit it when either changes.
"""

import asyncio
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import torch
from huggingface_hub import snapshot_download
from more_itertools import chunked
from safetensors.torch import save_file
from tokenizers import Tokenizer

from benchmarks.entailment.sets import CONTRADICTS, ENTAILS, NEUTRAL
from benchmarks.entailment.trainable import Deberta
from benchmarks.uses import DATA, Label, Reply, load_replies, overlap
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.entailment.framing import of_a_reply
from memory_graph.local_models.catalogue import ENTAILMENT_MODEL, USES_ADAPTER
from memory_graph.local_models.model_files import TOKENIZER
from memory_graph.local_models.packing import Packed, pack
from memory_graph.model.vectors import Vectors
from memory_graph.progress import silent
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.matches import Match, Passage, match_passages
from memory_graph.uses.scoring import WEIGHTS

_EMBEDDER = "multilingual"
_FIRST_ADAPTED_LAYER = 2
_RANK = 16
_EPOCHS = 2
_BATCH = 4
_LEARNING_RATE = 6e-4
_SHARE_OF_SIGNALS = 0.4
"""Their log odds are added to the model's, so that it learns what they miss."""


class Example(NamedTuple):
    packed: Packed
    by_signals: list[float]
    labels: list[int]
    passage: list[int]
    """The places of its tokens."""
    quoted: list[list[int]]
    """For each match, the places of the tokens that use it."""


def main() -> None:
    source = ENTAILMENT_MODEL
    downloads = Path(
        snapshot_download(
            source.repository, revision=source.revision, allow_patterns=[*source.sizes], token=False
        )
    )
    tokenizer, chance = Tokenizer.from_file(str(downloads / TOKENIZER)), random.Random(0)
    replies = [each for path in sorted(DATA.glob("uses_training*.jsonl")) for each in load_replies(path)]
    vectors = asyncio.run(_vectors_of(replies))
    examples = [
        example
        for _ in range(_EPOCHS)
        for reply in chance.sample(replies, len(replies))
        for example in examples_of(reply, vectors, tokenizer, chance)
    ]
    adapter = fitted(Deberta(downloads), examples)
    save_file({name: each.detach().half() for name, each in adapter.items()}, USES_ADAPTER)


async def _vectors_of(replies: Sequence[Reply]) -> dict[str, Vectors]:
    texts = list({text for reply in replies for text in Comparison.of(reply.exchange).texts})
    return dict(
        zip(texts, await load_local_embedder(_EMBEDDER, cache_dir(), silent).embed(texts), strict=True)
    )


def examples_of(
    reply: Reply, vectors: Mapping[str, Vectors], tokenizer: Tokenizer, chance: random.Random
) -> Iterator[Example]:
    """Yields each passage with its likeliest items, those that it uses, and some other."""
    comparison = Comparison.of(reply.exchange)
    if not comparison.spans:
        return
    for passage in match_passages(comparison, vectors, WEIGHTS[_EMBEDDER]):
        labels = [each for each in reply.labels if overlap(each.span, passage.span)]
        used, likeliest = {each.memory for each in labels}, chance.choice((2, 3, 4, 5, 6, 9))
        other = chance.choice(passage.matches)
        matches = [
            each
            for at, each in enumerate(passage.matches)
            if at < likeliest or each.memory in used or each is other
        ]
        yield example_of(reply, passage._replace(matches=matches), labels, tokenizer)


def example_of(reply: Reply, passage: Passage, labels: Sequence[Label], tokenizer: Tokenizer) -> Example:
    text = of_a_reply(reply.exchange.conversation, reply.exchange.reply[slice(*passage.span)])
    premise = tokenizer.encode(text, add_special_tokens=False)
    hypotheses = [tokenizer.encode(each.text, add_special_tokens=False).ids for each in passage.matches]
    shift = passage.span[1] - len(text)
    spans = {
        place: (start + shift, end + shift)
        for place, (start, end) in enumerate(premise.offsets, 1)
        if end + shift > passage.span[0]
    }

    def judged(match: Match) -> tuple[int, list[int]]:
        own = [each for each in labels if each.memory == match.memory]
        against = [each for each in own if each.contradicts]
        quoted = [
            at for at, span in spans.items() if any(overlap(span, each.span) for each in against or own)
        ]
        return CONTRADICTS if against else ENTAILS if own else NEUTRAL, quoted

    kinds, quoted = zip(*map(judged, passage.matches), strict=True)
    by_signals = [each.probability for each in passage.matches]
    return Example(pack(premise.ids, hypotheses), by_signals, list(kinds), list(spans), list(quoted))


def fitted(model: Deberta, examples: Sequence[Example]) -> Mapping[str, Any]:
    """Each example runs on one core, since two at once are quicker than one spread over both."""
    torch.set_num_threads(1)
    model.adapter = adapter = _new_adapter(model)
    factors = list(adapter.values())
    optimiser = torch.optim.AdamW(factors, betas=(0.9, 0.99))
    steps = math.ceil(len(examples) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, steps, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )

    def descend(example: Example) -> tuple[float, Any]:
        loss = _loss(*model.run(example.packed), example)
        return loss.item(), torch.autograd.grad(loss, factors)

    losses = []
    with ThreadPoolExecutor(_BATCH) as pool:
        for step, batch in enumerate(chunked(examples, _BATCH), 1):
            each_loss, each_gradient = zip(*pool.map(descend, batch), strict=True)
            for factor, gradients in zip(factors, zip(*each_gradient, strict=True), strict=True):
                factor.grad = sum(gradients)
            torch.nn.utils.clip_grad_norm_(factors, 1.0)
            optimiser.step()
            schedule.step()
            losses += each_loss
            if step % 50 == 0:
                print(f"{step} of {steps}: loss {fmean(losses[-50 * _BATCH :]):.3f}", flush=True)
    return adapter


def _new_adapter(model: Deberta) -> dict[str, Any]:
    torch.manual_seed(0)
    frozen = ("deberta.embeddings", *(f"deberta.encoder.layer.{n}." for n in range(_FIRST_ADAPTED_LAYER)))
    adapter = {}
    for name, weight in model.weights.items():
        layer = name.removesuffix(".weight")
        if weight.dim() == 2 and f"{layer}.bias" in model.weights and not name.startswith(frozen):
            outputs, inputs = weight.shape
            adapter[f"{layer}.down"] = (torch.randn(inputs, _RANK) * inputs**-0.5).requires_grad_()
            adapter[f"{layer}.up"] = torch.zeros(_RANK, outputs, requires_grad=True)
    return adapter


def _loss(logits: Any, attention: Any, example: Example) -> Any:
    """Besides the verdict, the last layer is taught to attend to the words that are the use, as a hint."""
    lead = _SHARE_OF_SIGNALS * torch.tensor(example.by_signals).logit(0.001)
    logits = logits - lead[:, None] * (torch.arange(3) == NEUTRAL)
    verdicts = torch.nn.functional.cross_entropy(
        logits, torch.tensor(example.labels), reduction="sum", label_smoothing=0.01
    )
    shares = [
        row[quoted].sum() / row[example.passage].sum()
        for row, quoted in zip(attention + 1e-9, example.quoted, strict=True)
        if quoted
    ]
    return verdicts - 0.3 * sum(share.log() for share in shares)


if __name__ == "__main__":
    main()
