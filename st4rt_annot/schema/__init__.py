"""XSD files read into a graph of types."""
