"""Write lifted nodes as Turtle."""

import re
from collections.abc import Iterable
from functools import lru_cache

from st4rt_annot.convert.nodes import Node
from st4rt_annot.convert.terms import A
from st4rt_annot.names import split_iri

NODES = "urn:st4rt-annot:node:"  # followed by a digest of the message, so that messages can share a store

END = " .\n"  # of a subject's statements
REMEMBERED = 10_000  # short spellings of terms

_LEFT_OUT = ("node", "rdf", "rdfs", "owl")  # the first is taken, and messages hardly use the others
_PREFIX = re.compile(r"[A-Za-z]([\w.-]*[\w-])?", re.ASCII).fullmatch
_LOCAL = re.compile(r"\w([\w.-]*[\w-])?", re.ASCII).fullmatch


class Turtle:
    def __init__(self, prefixes: dict[str, str]) -> None:
        usable = ((prefix, space) for prefix, space in prefixes.items() if prefix not in _LEFT_OUT and _PREFIX(prefix))
        self._prefixes = {space: prefix for prefix, space in usable}
        self._head = "".join(f"@prefix {prefix}: <{space}> .\n" for space, prefix in self._prefixes.items())
        self._short = lru_cache(REMEMBERED)(self._shortened)
        self._verbs = {A: "a"}  # properties as they are written

    def head(self, digest: str) -> str:
        return f"{self._head}@prefix node: <{NODES}{digest}:> .\n"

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
        space, local = split_iri(term[1:-1])
        return f"{self._prefixes[space]}:{local}" if space in self._prefixes and _LOCAL(local) else term
