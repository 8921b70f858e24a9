"""Fits the entailment model's adapter (LoRA) on the training sets. It needs torch and transformers.

    python -m benchmarks.entailment.fit

Untuned, the model takes "Likes rock." to contradict "Likes jazz.", and "I used to smoke" to bear out "Smokes."
"""

import random
from collections.abc import Sequence
from typing import Any

import torch
from more_itertools import chunked
from safetensors.torch import save_file
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.entailment.sets import Example, training_examples
from memory_graph.local_models.catalogue import ADAPTER, ENTAILMENT_MODEL

_FIRST_ADAPTED_LAYER = 5
_RANK = 16
_EPOCHS = 2
_BATCH = 16
_LEARNING_RATE = 1e-3
_EXACT_DISTANCES = 128


def main() -> None:
    torch.manual_seed(0)
    chance = random.Random(0)
    source = ENTAILMENT_MODEL.repository
    tokenizer = AutoTokenizer.from_pretrained(source, revision=ENTAILMENT_MODEL.revision)
    model = AutoModelForSequenceClassification.from_pretrained(
        source, revision=ENTAILMENT_MODEL.revision, dtype=torch.float32
    )
    model.eval().requires_grad_(False)
    examples = list(training_examples())
    ids = [torch.tensor(tokenizer(*each.pair)["input_ids"]) for each in examples]
    states = _below_the_adapter(model, ids)

    adapter = _attach_adapter(model)
    optimiser = torch.optim.AdamW(adapter.values())
    batches = [batch for _ in range(_EPOCHS) for batch in _batches([len(each) for each in ids], chance)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, len(batches), pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for steps in chunked(batches, 50):
        losses = []
        for batch in steps:
            top = _through(
                model, [states[n] for n in batch], model.deberta.encoder.layer[_FIRST_ADAPTED_LAYER:]
            )
            loss = _loss(model.classifier(model.pooler(top)), [examples[n] for n in batch])
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(adapter.values(), 1.0)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"{schedule.last_epoch} of {len(batches)}: loss {sum(losses) / len(losses):.3f}", flush=True)
    save_file({name: each.detach().half() for name, each in adapter.items()}, ADAPTER)


def _below_the_adapter(model: Any, ids: Sequence[Any]) -> dict[int, Any]:
    """Returns each example's states after the layers that do not change, which so run only once."""
    states: dict[int, Any] = {}
    for batch in chunked(sorted(range(len(ids)), key=lambda n: len(ids[n])), _BATCH):
        words = [model.deberta.embeddings(ids[n][None])[0] for n in batch]
        padded = _through(model, words, model.deberta.encoder.layer[:_FIRST_ADAPTED_LAYER])
        states |= {n: row[: len(ids[n])] for n, row in zip(batch, padded, strict=True)}
    return states


def _through(model: Any, states: Sequence[Any], layers: Any) -> Any:
    encoder, hidden = model.deberta.encoder, pad_sequence(states, batch_first=True)
    mask = encoder.get_attention_mask(pad_sequence([torch.ones(len(s)) for s in states], batch_first=True))
    # Projecting only the distances that occur saves a third of the time.
    middle = encoder.position_buckets
    span = hidden.shape[1] if hidden.shape[1] < _EXACT_DISTANCES else middle
    distances = encoder.get_rel_embedding()[middle - span : middle + span]
    for layer in layers:
        layer.attention.self.pos_ebd_size = span
        hidden, _ = layer(hidden, mask, relative_pos=encoder.get_rel_pos(hidden), rel_embeddings=distances)
    return hidden


def _attach_adapter(model: Any) -> dict[str, Any]:
    """Adds `up @ down` to each of the upper dense layers' weights, and returns those factors by name."""
    frozen = tuple(f"deberta.encoder.layer.{n}." for n in range(_FIRST_ADAPTED_LAYER))
    adapter: dict[str, Any] = {}
    for name, dense in model.named_modules():
        if isinstance(dense, torch.nn.Linear) and not name.startswith(frozen):
            down = (torch.randn(_RANK, dense.in_features) * dense.in_features**-0.5).requires_grad_()
            up = torch.zeros(dense.out_features, _RANK, requires_grad=True)
            dense.register_forward_hook(lambda _, given, result, d=down, u=up: result + given[0] @ d.T @ u.T)
            adapter |= {f"{name}.weight.down": down, f"{name}.weight.up": up}
    return adapter


def _batches(lengths: Sequence[int], chance: random.Random) -> list[list[int]]:
    """Returns one epoch. Examples of about one length go together, so that little is padding."""
    batches = list(
        chunked(sorted(range(len(lengths)), key=lambda n: lengths[n] + chance.gauss(0, 3)), _BATCH)
    )
    chance.shuffle(batches)
    return batches


def _loss(logits: Any, examples: Sequence[Example]) -> Any:
    """An example tells of one label only, so how the other two share the rest is left as it was."""
    probabilities = logits.softmax(-1)[range(len(examples)), [each.label for each in examples]]
    targets = torch.tensor([0.99 if each.holds else 0.01 for each in examples])
    return torch.nn.functional.binary_cross_entropy(probabilities, targets)


if __name__ == "__main__":
    main()
