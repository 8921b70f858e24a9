// Has every process drop its cache of an owner, and build again any prompt that it was building.
MATCH (counter:Counter {owner_id: $id})
SET counter.changes = counter.changes + 1, counter.withdrawals = counter.withdrawals + 1,
    counter.erasures = coalesce(counter.erasures, 0) + 1
