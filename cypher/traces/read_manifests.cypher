// Each turn's manifests, in the order of its calls.
UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Turn {id: id})-[:HAS_MANIFEST]->(manifest)
  RETURN properties(manifest) ORDER BY manifest.number
} AS manifests
