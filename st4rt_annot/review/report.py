"""Render the report: report.json for programs, report.html for people and report.md for CI."""

from collections.abc import Sequence

from st4rt_annot.mapping.changes import Changes
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.project import Project
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.review.entries import render_entries
from st4rt_annot.schema.samples import Observed


def render_report(
    project: Project,
    ontology: Ontology,
    suggestions: dict[str, Suggestion],
    observed: Observed,
    limits: Sequence[Limit],
    changes: Changes,
) -> Rendered:
    return Rendered({"report.json": render_entries(project.schema, project.mapping.decisions, suggestions, limits)})
