"""What a knowledge folder holds. These structs are its file format, so a change needs a new format number."""

from collections.abc import Iterable

from msgspec import Struct

from st4rt_annot.labeler.profile import Column, Histogram, Profile
from st4rt_annot.mapping.model import Meaning, route_of
from st4rt_annot.recommender.model import Model, Triple, chain_label

FORMAT = 1


class Traits(Struct, frozen=True, omit_defaults=True):
    """What a member can be recognised by. Whatever its source does not tell is empty."""

    owner: str = ""  # the local name of the type that declares it
    name: str = ""
    type: str = ""  # the name of its own type, unless that is anonymous or built in
    kind: str = ""  # of what it holds: "node", "code", "flag", "number", "time", "text" and the like
    place: str = ""  # a digest of how its owner is built, and its position there
    facets: tuple[str, ...] = ()
    profile: Profile | None = None
    inside: Histogram = b""  # of an element with members: the fingerprints of the values below it

    def __post_init__(self) -> None:
        if len(self.inside) % 4:
            raise ValueError("the fingerprints are incomplete")


class Precedent(Struct, frozen=True, omit_defaults=True):
    """A member whose meaning was confirmed, or a chain that an RDF graph uses."""

    meaning: Meaning
    traits: Traits
    start: str | None = None  # the class of the node that the chain starts at
    flattened: bool = False  # that node is not the owner's own
    to_node: bool = False  # the chain ends in a node and not in a value
    end: str | None = None  # the class of that node


class Source(Struct, frozen=True, omit_defaults=True):
    """All that one input taught."""

    name: str
    models: tuple[Model, ...] = ()
    columns: tuple[Column, ...] = ()
    classes: dict[str, str] = {}  # by the local name of a type
    precedents: tuple[Precedent, ...] = ()

    @property
    def all_columns(self) -> list[Column]:
        """With those of the precedents, whose label is the whole chain."""
        return [
            *self.columns,
            *(
                Column(chain_label(route_of(each.meaning)), each.traits.profile, facets=each.traits.facets)
                for each in self.precedents
                if each.traits.profile and not each.to_node
            ),
        ]


def model_of(precedents: Iterable[Precedent]) -> tuple[Model, ...]:
    """The precedents as a graph of concepts, if they give one. A property with a value is a concept too."""
    triples: set[Triple] = set()
    mapped: set[str] = set()
    for each in precedents:
        hops = [(link.property, link.rdf_class) for link in each.meaning.links]
        hops.append((each.meaning.property, each.end if each.to_node else each.meaning.property))
        start, chain = each.start, []
        for rdf_property, concept in hops:
            chain.append(rdf_property)
            if concept:
                triples |= {(start, chain_label(chain), concept)} if start else set()
                start, chain = concept, []
        mapped |= set() if each.to_node else {each.meaning.property}
    return (Model(tuple(sorted(triples)), tuple(sorted(mapped))),) if triples else ()
