"""Specs for lifting and lowering, and the decisions as a table."""
