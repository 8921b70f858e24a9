// Whether the database holds anything, and whether that is a restore which did not finish.
RETURN COUNT { () } > COUNT { (:Installation) } AS occupied,
  EXISTS { (:Installation {id: 'installation', restoring: true}) } AS restoring
