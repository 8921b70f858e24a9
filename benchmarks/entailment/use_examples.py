"""What the adapter learns of uses: the matches that the signals put to it, with what each really is."""

from collections.abc import Iterator, Mapping

import numpy as np

from benchmarks.entailment.sets import CONTRADICTS, ENTAILS, NEUTRAL, Example
from benchmarks.uses import DATA, Reply, load_replies, overlap
from memory_graph.data_folder import cache_dir
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.model.vectors import Vectors
from memory_graph.progress import silent
from memory_graph.traces.use_estimates import MOST_JUDGED, pair_of
from memory_graph.uses.comparison import Comparison
from memory_graph.uses.scoring import WEIGHTS, Match, find_matches, probabilities
from memory_graph.uses.signals import measure

_EMBEDDER = "multilingual"


async def use_examples() -> list[Example]:
    embedder = load_local_embedder(_EMBEDDER, cache_dir(), silent)
    replies = load_replies(DATA / "uses_training.jsonl")
    texts = list({text for reply in replies for text in Comparison.of(reply.exchange).texts})
    vectors = dict(zip(texts, await embedder.embed(texts), strict=True))
    return [each for reply in replies for each in _examples_of(reply, vectors)]


def _examples_of(reply: Reply, vectors: Mapping[str, Vectors]) -> Iterator[Example]:
    """Yields each false match that would be judged, and each use with the best of its own clauses."""
    comparison, weights = Comparison.of(reply.exchange), WEIGHTS[_EMBEDDER]
    labels = {each.memory: each for each in sorted(reply.labels, key=lambda each: each.contradicts)}
    for match in find_matches(comparison, vectors, weights)[:MOST_JUDGED]:
        if match.memory not in labels:
            yield Example(pair_of(comparison, match), NEUTRAL, True)
    table = probabilities(measure(comparison, vectors), weights)
    for label in labels.values():
        rows = [each.memory == label.memory for each in comparison.statements]
        own = table * np.outer(rows, [overlap(span, label.span) for span in comparison.spans])
        row, column = np.unravel_index(own.argmax(), own.shape)
        if own.any():
            match = Match(*comparison.statements[row], comparison.spans[column], own.max())
            yield Example(pair_of(comparison, match), CONTRADICTS if label.contradicts else ENTAILS, True)
