"""Open the matcher that the settings ask for."""

from st4rt_annot.knowledge.adviser import open_adviser
from st4rt_annot.mapping.model import Decision, Settings
from st4rt_annot.mapping.planner import resolve_roots
from st4rt_annot.matching.model import Matcher, Suggestion
from st4rt_annot.matching.ranker import Ranker
from st4rt_annot.matching.scoring import Weights, shipped_weights
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.solver import Solver
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.schema.model import Schema
from st4rt_annot.schema.samples import Observed
from st4rt_annot.words.lexicon import read_glossary
from st4rt_annot.words.vectors import open_vectors


def open_matcher(
    schema: Schema, ontology: Ontology, settings: Settings, observed: Observed, weights: Weights | None = None
) -> Matcher:
    """`weights` replace the shipped ones, as benchmarks need them to."""
    shapes = Shapes(schema, resolve_roots(schema, settings.roots, None))
    if not shapes.types:
        return _Nothing()
    glossary = read_glossary(settings.glossaries)
    solver = Solver(shapes, ontology, settings.method, open_vectors(settings.vectors), glossary)
    adviser = open_adviser(schema, ontology, settings, observed)
    return Ranker(solver, weights or shipped_weights(settings.method), settings, adviser)


class _Nothing:
    """For a schema of simple elements alone."""

    def suggest(self, decisions: dict[str, Decision], recent: tuple[str, ...] = ()) -> dict[str, Suggestion]:
        return {}
