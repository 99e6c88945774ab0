"""Render the report: report.json for programs, report.html for people and report.md for CI."""

from collections.abc import Sequence

from st4rt_annot.java.excerpts import annotations_of
from st4rt_annot.mapping.changes import Changes
from st4rt_annot.matching.model import Suggestion
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.project import Project
from st4rt_annot.rendering import Limit, Rendered
from st4rt_annot.review import outline
from st4rt_annot.review.entries import render_entries
from st4rt_annot.review.glossary import Glossary
from st4rt_annot.review.overview import overview
from st4rt_annot.review.page import Page, render_page
from st4rt_annot.review.summary import render_summary
from st4rt_annot.review.view import build_view
from st4rt_annot.schema.samples import Observed


def render_report(
    project: Project,
    ontology: Ontology,
    suggestions: dict[str, Suggestion],
    observed: Observed,
    limits: Sequence[Limit],
    changes: Changes,
) -> Rendered:
    mapping, plan = project.mapping, project.plan
    rows = outline.tree(plan, observed)
    queue = outline.queue(rows, plan, observed, suggestions)
    summary = overview(project, observed, limits, changes)
    keys = [row.key for row in rows]
    java = annotations_of(plan, keys)
    view = build_view(enumerate(keys), mapping.decisions, suggestions, Glossary(ontology, mapping), summary, java)
    return Rendered(
        {
            "report.json": render_entries(project, suggestions, limits),
            "report.html": render_page(mapping.settings, Page(rows, queue, view)),
            "report.md": render_summary(mapping, summary, [keys[number] for number in queue], suggestions),
        }
    )
