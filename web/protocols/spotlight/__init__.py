"""DBpedia Spotlight's REST API."""
