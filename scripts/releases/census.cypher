// Counts the nodes of each label and the relationships of each type, by property and by the labels that they join.
CALL () {
  MATCH (node) UNWIND labels(node) AS label UNWIND keys(node) AS property
  RETURN label + '.' + property AS name
  UNION ALL
  MATCH ()-[edge]->() UNWIND keys(edge) AS property
  RETURN type(edge) + '.' + property AS name
  UNION ALL
  MATCH (source)-[edge]->(target) UNWIND labels(source) AS origin UNWIND labels(target) AS destination
  RETURN origin + ' ' + type(edge) + ' ' + destination AS name
}
RETURN name, count(*) AS count ORDER BY name
