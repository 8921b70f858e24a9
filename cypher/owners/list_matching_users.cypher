// A page of each agent's users who have this id, or whose name, email and own id match every pattern, oldest first.
UNWIND $ids AS id
WITH id, COLLECT {
  MATCH (:Agent {id: id})-[:HAS_USER]->(user)
  WHERE user.id = $user_id OR all(pattern IN $patterns WHERE
    any(text IN [user.name, user.email, user.external_id] WHERE normalize(text, NFKD) =~ pattern)
  )
  RETURN user ORDER BY user.id ASC
} AS users
RETURN id, size(users) AS total, [
  user IN [each IN users WHERE coalesce($after[0], '') < each.id < coalesce($before[0], '~')][..$limit]
  | [[user.id], properties(user)]
] AS rows
