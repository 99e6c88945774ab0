"""Knowledge: what earlier mappings and their values teach, kept in a folder and used for the next standard."""
