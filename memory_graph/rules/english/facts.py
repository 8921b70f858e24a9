"""Which English statements are durable. The first rule that fits wins."""

from memory_graph.rules.english import life, profile

RULES = (
    *profile.IDENTITY,
    *profile.HOME_AND_WORK,
    *profile.HEALTH,
    *profile.MONEY_AND_CONTACT,
    *life.TASTES,
    *life.EVENTS,
    *life.HOUSEHOLD,
    *life.HABITS,
)
