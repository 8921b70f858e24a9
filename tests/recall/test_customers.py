"""Holds the ranking to its figures on the customer set. The target is 90%; docs/benchmarks.md has the gap."""

import pytest

from benchmarks import customers
from benchmarks.fit_ranking import NOW, customer_queries
from benchmarks.trials import CachedEmbedder, Trial, extracted_facts
from memory_graph.ranking.weights import WEIGHTS

# A few questions under what was measured, since int8 models round differently on other processors.
FLOORS = {
    "en": {"evidence": 0.6, "fact": 0.72, "nothing": 0.65},
    "es": {"evidence": 0.6, "fact": 0.57, "nothing": 0.75},
}


@pytest.mark.parametrize("language", FLOORS)
def test_default_model_recalls_what_it_did(local_embedder, tmp_path, language):
    embed, results = CachedEmbedder(local_embedder("multilingual"), tmp_path), []
    for customer in customers.load_customers(NOW):
        if customer.language == language:
            trial = Trial(customer.conversation, extracted_facts(customer.conversation), embed)
            memories = [row for row in trial.rows.values() if row.is_memory]
            results += [
                customers.Result(customer, question, trial.recall(query, WEIGHTS), memories)
                for question, query in customer_queries(trial, customer)
            ]
    figures = customers.figures(results)
    assert (figures["evidence"].asked, figures["nothing"].asked) == (100, 20)
    for name, floor in FLOORS[language].items():
        assert figures[name].right >= floor * figures[name].asked, f"{name}: {figures[name]}"
