"""Seeded conversations in which a user keeps changing their mind, and promises are made, repeated and closed."""

import random
from datetime import UTC, datetime, timedelta

FACTS = [
    "I live in Lima.",
    "I moved to Lima.",
    "I live in Quito.",
    "I live in Quito with my wife.",
    "I live in Cusco.",
    "I enjoy jazz.",
    "I love jazz.",
    "I can't stand jazz now.",
    "My budget is 200 euros.",
    "My budget is 350 euros.",
    "I cycle to work.",
]
PROMISES = [
    ("Can I have a quote?", "I'll send you the quote."),
    ("Can I have a quote?", "I'll send you the quote tomorrow."),
    ("And the bill?", "I'll send you the invoice."),
    ("Any news?", "I've just sent you the quote."),
    ("Any news?", "I've just sent it."),
    ("The invoice arrived.", "Good."),
    ("Forget the quote.", "Fine."),
    ("Forget the quote.", "I'll send you the quote."),
    ("I'll pay the deposit.", "Thanks."),
    ("I've just paid the deposit.", "Thanks."),
]
BEGINNING = datetime(2024, 3, 1, 12, tzinfo=UTC)


def story(seed, turns, facts=FACTS):
    """Returns each turn's time, message and reply. A story keeps to a few lines, so that they collide often."""
    chance = random.Random(seed)
    said, promised = chance.sample(facts, chance.randint(0, 5)), chance.sample(PROMISES, chance.randint(2, 5))
    lines, at, told = [*((fact, "Noted.") for fact in said), *promised], BEGINNING, []
    for _ in range(turns):
        at += timedelta(days=chance.choice([0, 1, 1, 3]))
        told.append((at, *chance.choice(lines)))
    return told
