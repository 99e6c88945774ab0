"""Ontology files read into a graph of concepts."""
