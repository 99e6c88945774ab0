"""Decisions, their file, and the plan that says what they mean."""
