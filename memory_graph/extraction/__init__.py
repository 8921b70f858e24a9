"""From a turn to facts and commitments, by a model or by rules."""
