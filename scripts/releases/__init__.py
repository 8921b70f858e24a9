"""Records a release, for the tests that hold later code to it."""
