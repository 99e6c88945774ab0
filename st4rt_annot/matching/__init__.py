"""Suggestions: which term of the ontology each type and member means."""
