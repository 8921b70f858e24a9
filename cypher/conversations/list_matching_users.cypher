// A page of each agent's users whose name, email or own id matches a pattern, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Agent {id: id})-[:HAS_USER]->(user)
  WHERE any(text IN [user.name, user.email, user.external_id] WHERE normalize(text, NFKD) =~ $pattern)
  RETURN user
} AS users
RETURN id, size(users) AS total, COLLECT {
  UNWIND users AS user
  WITH user WHERE user.id > coalesce($after[0], '') AND user.id < coalesce($before[0], '~')
  RETURN [[user.id], properties(user)] ORDER BY user.id ASC LIMIT $limit
} AS rows
