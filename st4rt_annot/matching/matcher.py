"""Open the matcher that the settings ask for."""

from st4rt_annot.console import progress
from st4rt_annot.knowledge.adviser import open_adviser
from st4rt_annot.mapping.model import Settings
from st4rt_annot.mapping.planner import resolve_roots
from st4rt_annot.matching.concepts import Concepts
from st4rt_annot.matching.model import Matcher
from st4rt_annot.matching.ranker import Ranker
from st4rt_annot.matching.scoring import Weights, shipped_weights
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.matching.solver import Solver
from st4rt_annot.matching.wording import Wording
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
    concepts, glossary, vectors = Concepts(ontology), read_glossary(settings.glossaries), open_vectors(settings.vectors)
    wording = Wording(shapes, concepts, vectors, glossary)
    with progress("Comparing names"):
        solver = Solver(shapes, concepts, wording)
    return Ranker(solver, weights or shipped_weights(), settings, open_adviser(schema, ontology, settings, observed))
