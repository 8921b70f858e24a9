// Records when the latest whole backup began.
MATCH (installation:Installation {id: 'installation'})
SET installation.backed_up_at = $at
