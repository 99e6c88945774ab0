"""The decisions as an SSSOM table, out and back in."""

from st4rt_annot.specs.sssom.export import render_sssom

__all__ = ["render_sssom"]
