"""Existing Java sources: reading them, taking decisions from them and annotating them."""
