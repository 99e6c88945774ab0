"""Match XML standards to an ontology, and generate ST4RT-annotated Java and specs. See docs/python-api.md.

Each name is imported when it is first used, which keeps the command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from st4rt_annot.annotating import annotate as annotate
    from st4rt_annot.errors import InputError as InputError
    from st4rt_annot.generating import generate as generate

_MODULES = {
    "InputError": "errors",
    "annotate": "annotating",
    "generate": "generating",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
