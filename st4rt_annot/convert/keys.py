"""Elements that share a key are one node. Notice where they repeat or contradict each other."""

from msgspec import Struct

from st4rt_annot.convert.nodes import Block, Node, Source
from st4rt_annot.convert.shapes import Field, Shape
from st4rt_annot.convert.terms import Pair
from st4rt_annot.convert.wording import excerpt

MAX_STREAMED_KEYS = 20_000  # that are remembered, so that memory stays flat


class Clash(Struct, frozen=True):
    subject: str
    properties: frozenset[str]  # of the node: those by which the differing members are read
    line: int | None
    problem: str


class Keys:
    """The keys of one message. Elements that only add members to each other do not clash."""

    def __init__(self, traced: bool) -> None:
        self._traced = traced
        self.repeated: set[tuple[Node, Field | None]] = set()  # if traced: members that an earlier element has alike
        self._seen: dict[str, tuple[int | None, dict[Field, int]]] = {}

    def clash(self, node: Node, shape: Shape, name: str, line: int | None, is_streamed: bool) -> Clash | None:
        """Compare a keyed node, whose element has this name, with the earlier ones of its key."""
        digests = node.digests or {}
        if node.subject not in self._seen:
            if not is_streamed or len(self._seen) < MAX_STREAMED_KEYS:
                self._seen[node.subject] = line, digests
            return None
        first_line, known = self._seen[node.subject]
        if self._traced:
            self.repeated.update((node, field) for field, digest in digests.items() if known.get(field) == digest)
        fields = [field for field, digest in digests.items() if known.setdefault(field, digest) != digest]
        if not (fields and shape.identity):
            return None
        key = ", ".join(map(excerpt, node.fields_of(shape.identity) or ()))
        labels = ", ".join(dict.fromkeys(field.label for field in fields))
        problem = f"{name} shares the key {key} with an element on line {first_line}, but differs in {labels}"
        members = {field.slot.local for field in fields}
        chains = [chain for field in fields for chain in field.chains]
        chains += [chain for composite, chain in shape.joins if members.intersection(composite.slots)]
        properties = {field.local for field in fields} | {chain.start for chain in chains}
        return Clash(node.subject, frozenset(properties), line, problem)

    def unlink_repeated(self, links: dict[Node, Source]) -> None:
        """Each element has nodes of its own for its children, so their one node would have these several times."""
        surplus: dict[Block, set[Pair]] = {}
        for child, link in links.items() if self.repeated else ():
            if (link.node, link.field) in self.repeated and link.field and link.field.chains and not child.identity():
                [(block, name, term)] = link.carriers[0]
                surplus.setdefault(block, set()).add((name, term))
        for block, pairs in surplus.items():
            block.pairs = [pair for pair in block.pairs if pair not in pairs]
