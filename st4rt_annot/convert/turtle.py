"""Write lifted nodes as Turtle."""

from collections.abc import Iterable
from functools import lru_cache

from st4rt_annot.convert.nodes import Node
from st4rt_annot.convert.terms import A
from st4rt_annot.specs.turtle import Prefixes

NODES = "urn:st4rt-annot:node:"  # followed by a digest of the message, so that messages can share a store

END = " .\n"  # of a subject's statements
REMEMBERED = 10_000  # short spellings of terms

_LEFT_OUT = ("node", "rdf", "rdfs", "owl")  # the first is taken, and messages hardly use the others


class Turtle:
    def __init__(self, prefixes: dict[str, str]) -> None:
        self._prefixes = Prefixes({prefix: space for prefix, space in prefixes.items() if prefix not in _LEFT_OUT})
        self._short = lru_cache(REMEMBERED)(self._shortened)
        self._verbs = {A: "a"}  # properties as they are written

    def head(self, digest: str) -> str:
        return f"{self._prefixes.declarations}@prefix node: <{NODES}{digest}:> .\n"

    def body(self, nodes: Iterable[Node]) -> str:
        short, verbs = self._short, self._verbs
        parts: list[str] = []
        for node in nodes:
            for block in (node, *node.blocks) if node.blocks else (node,):
                lead = "\n" + block.subject + " "
                for name, term in block.pairs:
                    verb = verbs.get(name) or verbs.setdefault(name, short(name))
                    parts.append(f"{lead}{verb} {short(term) if term[-1] == '>' else term}")
                    lead = " ;\n    "
                if block.pairs:
                    parts.append(END)
        return "".join(parts)

    def _shortened(self, term: str) -> str:
        if term[0] == '"':
            text, _, datatype = term.rpartition("^^")
            return f"{text}^^{self._short(datatype)}"
        return self._prefixes.name(term[1:-1])
