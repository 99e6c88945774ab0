"""Match XML standards to an ontology, and generate ST4RT-annotated Java and specs. See docs/python-api.md.

Each name is imported when it is first used, which keeps the command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from st4rt_annot.annotating import annotate as annotate
    from st4rt_annot.checking.run import check as check
    from st4rt_annot.convert.conversion import convert_message as convert_message
    from st4rt_annot.convert.pairs import validate as validate
    from st4rt_annot.convert.standard import Standard as Standard
    from st4rt_annot.convert.standard import read_graph as read_graph
    from st4rt_annot.errors import InputError as InputError
    from st4rt_annot.generating import generate as generate
    from st4rt_annot.knowledge.learning import learn as learn
    from st4rt_annot.knowledge.queries import label as label
    from st4rt_annot.knowledge.queries import recommend as recommend
    from st4rt_annot.specs.sssom.importing import import_sssom as import_sssom

_MODULES = {
    "annotate": "annotating",
    "check": "checking.run",
    "convert_message": "convert.conversion",
    "validate": "convert.pairs",
    "Standard": "convert.standard",
    "read_graph": "convert.standard",
    "InputError": "errors",
    "generate": "generating",
    "learn": "knowledge.learning",
    "label": "knowledge.queries",
    "recommend": "knowledge.queries",
    "import_sssom": "specs.sssom.importing",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
