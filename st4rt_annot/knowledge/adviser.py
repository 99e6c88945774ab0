"""The entry point for the matcher. Nothing heavy is imported until there is something to advise from."""

from functools import cached_property

from st4rt_annot.mapping.model import Decision, Settings
from st4rt_annot.matching.model import Adviser, Hint
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.schema.model import Schema
from st4rt_annot.schema.samples import Observed


def open_adviser(schema: Schema, ontology: Ontology, settings: Settings, observed: Observed) -> Adviser:
    if not settings.knowledge:
        return _WithoutHistory(schema, ontology)
    from st4rt_annot.knowledge.folder import read_knowledge
    from st4rt_annot.knowledge.hints import Hints
    from st4rt_annot.mapping.planner import resolve_roots
    from st4rt_annot.matching.shapes import Shapes

    shapes = Shapes(schema, resolve_roots(schema, settings.roots, settings.schemas[0]))
    return Hints(shapes, ontology, read_knowledge(settings.knowledge), observed)


class _WithoutHistory:
    """Only the ontology's own graph is left, and it has something to say only after the reviewer's choices."""

    def __init__(self, schema: Schema, ontology: Ontology) -> None:
        self._schema, self._ontology = schema, ontology

    def hints(
        self, decisions: dict[str, Decision], classes: dict[str, str], recent: tuple[str, ...]
    ) -> dict[str, list[Hint]]:
        return self._next_steps.hints(decisions, classes, recent) if recent else {}

    @cached_property
    def _next_steps(self) -> Adviser:
        from st4rt_annot.knowledge.next_steps import NextSteps

        return NextSteps(self._schema, self._ontology, [])
