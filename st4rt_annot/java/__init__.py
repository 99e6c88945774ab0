"""Render a plan as JAXB classes that the ST4RT converter lifts and lowers."""
