"""Match XML standards to an ontology, and generate what a ST4RT converter needs."""
