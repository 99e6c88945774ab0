"""Write lifted nodes as Turtle."""

import re
from collections.abc import Iterable
from functools import lru_cache

from st4rt_annot.convert.nodes import Block, Node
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

    def head(self, digest: str) -> str:
        return f"{self._head}@prefix node: <{NODES}{digest}:> .\n"

    def body(self, nodes: Iterable[Node]) -> str:
        short = self._short
        lines: list[str] = []
        for node in nodes:
            blocks: list[Block] = [node, *node.blocks]
            for block in blocks:
                if block.pairs:
                    pairs = [
                        f"{'a' if name is A else short(name)} {short(term) if term[-1] == '>' else term}"
                        for name, term in block.pairs
                    ]
                    lines += ("\n", block.subject, " ", " ;\n    ".join(pairs), END)
        return "".join(lines)

    def _shortened(self, term: str) -> str:
        if term[0] == '"':
            text, _, datatype = term.rpartition("^^")
            return f"{text}^^{self._short(datatype)}"
        space, local = split_iri(term[1:-1])
        return f"{self._prefixes[space]}:{local}" if space in self._prefixes and _LOCAL(local) else term
