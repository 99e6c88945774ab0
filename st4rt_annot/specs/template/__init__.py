"""Lowering as a Velocity template for mapping-template: fixed macros, and a table of the standard's types.

A macro for each type would read more like a hand-written template, but Velocity lets macros nest only 20 deep, and
messages nest deeper.
"""

from st4rt_annot.locations import TEMPLATES
from st4rt_annot.mapping.plan import Plan
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.specs.template.table import assignments

_MACROS = ("main", "graph", "values", "choosing", "root", "tree", "settling", "writing")
_LIMITS = (
    Limit("", "template", "it does not report values that it leaves out, or required members that stay empty"),
    Limit("", "template", "it writes a value's local form even if the statement in the ontology was changed"),
    Limit("", "template", "it copies the markup of open content from the graph without parsing it"),
    Limit(
        "", "template", "codes, markers and `where` match by spelling, and a number is not respelled to fit its type"
    ),
)


def render_template(plan: Plan) -> Rendered:
    macros = [(TEMPLATES / "specs" / f"{name}.vm").read_text(encoding="utf-8") for name in _MACROS]
    standard = "".join(["#macro(standard)\n", *assignments(plan), "#end\n"])
    return Rendered({"specs/lowering.vm": "\n".join([*macros, standard])}, _LIMITS)
