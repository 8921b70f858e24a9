// Deletes the records of an owner's old calls that were for no one turn.
MATCH (usage:Usage) WHERE usage.owner_id = $id AND usage.at <= $before AND usage.turn_id IS NULL
DELETE usage
