"""The report, and the page on which a person decides what the matcher could not."""
