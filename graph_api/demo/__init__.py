"""The sample that `rastro demo` loads: a fictional shop, written by a language model."""
