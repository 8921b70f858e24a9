"""Decide whether a new note replaces an old one.

A wrong yes loses a policy, while a wrong no leaves two notes for the builder to see. So both notes must be
about exactly the same thing, and differ in exactly one answer.
"""

from memory_graph.rules.lessons.meaning import HANDLING, OPENING, PolicyMeaning, meaning_of

# Anything longer holds several policies, and no one note replaces them all.
_LONGEST_NOTE = 500


def corrects(new: str, old: str) -> bool:
    """Whether the two notes answer the same question differently."""
    if max(len(new), len(old)) > _LONGEST_NOTE:
        return False
    now, before = meaning_of(new), meaning_of(old)
    if not now.topic or now.topic - HANDLING != before.topic - HANDLING:
        return False
    if (now.channels, now.refused_channels) != (before.channels, before.refused_channels) and _both_route(
        now, before
    ):
        return _same_values(now, before) and _changes_channel(now, before)
    if now.topic != before.topic:
        return False
    if now.is_negative != before.is_negative:
        return _reverses(now, before)
    if now.channels != before.channels or now.refused_channels != before.refused_channels or now.is_addition:
        return False
    if now.values.days != before.values.days:
        return now.values.amounts == before.values.amounts and _changes_day(now, before)
    return _changes_one_amount(now, before)


def _both_route(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    return all(claim.channels or claim.refused_channels for claim in (now, before))


def _same_values(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    return (now.values.amounts, now.values.days) == (before.values.amounts, before.values.days)


def _changes_channel(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    if now.channels & before.refused_channels:
        return before.is_exclusive or before.refused_channels <= now.channels
    if not before.channels:
        return False
    if before.channels <= now.refused_channels:
        return True
    if not now.channels:
        return False
    if before.is_exclusive and now.channels - before.channels:
        return True
    if now.is_exclusive:
        return bool(before.channels - now.channels)
    return now.channels.isdisjoint(before.channels) and not (
        now.is_addition or now.is_option or before.is_option
    )


def _reverses(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    """A denial must cover all that was asserted: "not after 30 days" does not undo "for 30 days"."""
    denial, assertion = (now, before) if now.is_negative else (before, now)
    if denial.refused_channels or (before.is_negative and now.channels):
        return False
    if denial.values.amounts and denial.values.amounts != assertion.values.amounts:
        return False
    if not before.values.days:
        return not now.values.days
    return before.values.days <= now.values.days


def _changes_day(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    days, old_days = now.values.days, before.values.days
    if not days or not old_days:
        return False
    if old_days < days or old_days <= now.refused_days or (now.is_exclusive and not now.values.amounts):
        return True
    if now.values.has_day_range and before.values.has_day_range:
        return len(days & old_days) > 1 and not now.values.amounts
    # Days of opening, closing and offering add up. Next to a time or a price, a day says when it applies.
    if OPENING in now.topic or now.is_negative or now.is_option or now.values.amounts:
        return False
    return now.values.has_day_range == before.values.has_day_range and len(days) == len(old_days)


def _changes_one_amount(now: PolicyMeaning, before: PolicyMeaning) -> bool:
    amounts, old_amounts = now.values.amounts, before.values.amounts
    currencies = {now.values.currency, before.values.currency} - {""}
    if amounts.keys() != old_amounts.keys() or len(currencies) > 1:
        return False
    if now.is_option and amounts.get("time") != old_amounts.get("time"):
        return False  # "We have a class at 7" leaves room for the one at 10.
    # With two changes, one is usually the scope of the other: "5% over 50 euros", "10% over 100".
    return sum(amounts[question] != old_amounts[question] for question in amounts) == 1
