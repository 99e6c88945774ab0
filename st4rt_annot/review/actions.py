"""What a reviewer can do, and the decisions that follow from it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.model import Decision, Link, Meaning, Route, Status
from st4rt_annot.ontology.model import Ontology

MAX_CHAIN = 8  # properties
MAX_NOTE = 10_000  # characters

# Fields that the page cannot set. They were written by hand, so choosing another term must not wipe them.
_HANDWORK = ("key", "iri", "constants", "joins", "marker", "count")


class Action(Struct, frozen=True, forbid_unknown_fields=True):
    verb: Literal["accept", "reject", "none", "ignore", "flatten", "reopen", "note"]
    key: str
    # A candidate is named by its route and not by its place, which may have changed since the page drew it.
    route: Annotated[Route, Meta(max_length=MAX_CHAIN)] = ()
    classes: tuple[str | None, ...] = ()  # of the intermediate nodes
    text: Annotated[str, Meta(max_length=MAX_NOTE)] = ""

    def names(self, decision: Decision) -> bool:
        links = decision.meaning.links if decision.meaning else ()
        return self.route == decision.route and self.classes in ((), tuple(link.rdf_class for link in links))


def confirm(chosen: Decision, earlier: Decision) -> Decision:
    rejected = tuple(route for route in earlier.rejected if route != chosen.route)
    default = chosen.default if earlier.default is None else earlier.default
    confirmed = replace(chosen, status="confirmed", rejected=rejected, note=earlier.note, default=default)
    return replace(confirmed, **_handwork(earlier))


def amend(action: Action, earlier: Decision) -> Decision:
    """The decision after any action but accepting."""
    remarks = Decision(rejected=earlier.rejected, note=earlier.note, default=earlier.default)

    def without_term(status: Status) -> Decision:
        handwork = _handwork(earlier)
        return replace(remarks, status="confirmed" if handwork else status, **handwork)

    match action.verb:
        case "flatten":
            return confirm(Decision(flatten=True), earlier)
        case "reject" if action.route:
            kept = without_term("unresolved") if earlier.route == action.route else earlier
            return replace(kept, rejected=tuple(dict.fromkeys((*earlier.rejected, action.route))))
        case "none":
            return without_term("none")
        case "ignore":
            return replace(remarks, status="ignored")
        case "reopen":
            return replace(remarks, rejected=())
        case "note":
            return replace(earlier, note=action.text.strip())
    raise InputError("only a term can be rejected", cure="Pick another candidate, or no counterpart.")


def built_by_hand(action: Action, is_type: bool, ontology: Ontology) -> Decision:
    """The class or the chain that a reviewer found in the ontology."""
    if is_type and len(action.route) == 1 and action.route[0] in ontology.classes:
        return Decision(rdf_class=action.route[0])
    is_chain = action.route and all(iri in ontology.properties for iri in action.route)
    if is_type or not is_chain or any(iri and iri not in ontology.classes for iri in action.classes):
        cure = "A type takes one class of the ontology, and a member one or more of its properties."
        raise InputError("that is neither a candidate nor a term that fits", cure=cure)
    classes = dict(enumerate(action.classes))
    links = tuple(Link(iri, classes.get(hop)) for hop, iri in enumerate(action.route[:-1]))
    return Decision(meaning=Meaning(action.route[-1], links))


def _handwork(decision: Decision) -> dict[str, object]:
    return {field: value for field in _HANDWORK if decision.is_users and (value := getattr(decision, field))}
