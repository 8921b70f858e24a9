// Records what a call to a model used, once.
MERGE (usage:Usage {id: $usage.id})
ON CREATE SET usage = $usage
