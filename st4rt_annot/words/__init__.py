"""Names to words, and words to vectors."""
