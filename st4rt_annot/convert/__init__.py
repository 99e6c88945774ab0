"""Run a spec: lift messages to RDF, lower RDF to messages, and convert between standards."""
