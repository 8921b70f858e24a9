WEIGHTS = {"similarity": 8.0, "keywords": 2.5}
