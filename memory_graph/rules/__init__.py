"""The extractor that needs no model: durable first-person statements and explicit promises, in English and
Spanish. Where it is unsure it says nothing, because a wrong memory costs more than a missing one."""

from memory_graph.rules.engine import RULES_VERSION, extract_by_rules

__all__ = ["RULES_VERSION", "extract_by_rules"]
