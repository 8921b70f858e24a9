// Never committed. While it is open, the unique id makes any other process's wait.
CREATE (:Installation {id: 'migrating'})
