"""Find faults in mapping files and in annotated Java."""
