"""Which Spanish statements are durable, once in the third person. The first rule that fits wins."""

from memory_graph.rules.spanish import life, profile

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
