"""What the rule-based extractor knows about English."""
