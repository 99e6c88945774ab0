"""State one value of a message about a node, in its local form and by its meanings."""

from lxml import etree

from st4rt_annot.convert.chains import Chain
from st4rt_annot.convert.datatypes import canonical, expectation, tokens_of
from st4rt_annot.convert.nodes import Block, Node, Source, Statement, values_in
from st4rt_annot.convert.shapes import Field, Form
from st4rt_annot.convert.terms import (
    ATTRIBUTE,
    ELEMENT,
    ENTRY,
    VALUE,
    WITHIN,
    XML_SPACE,
    XMLNS,
    XSI_NIL,
    A,
    Pair,
    literal,
)
from st4rt_annot.convert.wording import Warnings, excerpt
from st4rt_annot.names import local_of

_IS_ENTRY = (A, ENTRY)


class Statements:
    def __init__(self, traced: bool) -> None:
        self.nodes: list[Node] = []  # in document order
        self.warnings = Warnings()
        self.sources: list[Source] | None = [] if traced else None
        self._names = 0
        self._supplied: tuple[etree._Element, str] | None = None  # the latest empty element that has a default

    def fresh(self) -> str:
        self._names += 1
        return f"node:{self._names}"

    def take_named(self) -> list[Node]:
        """Give up the statements so far, but for those of a node whose key is still to come."""
        ready: list[Node] = []
        kept: list[Node] = []
        for node in self.nodes:
            node.subject = node.subject or node.identity() or ""
            if node.subject and node.is_open:
                # The walk still adds to the node and to its link nodes, so these stay, emptied.
                ready.append(Node(node.subject, node.pairs, None, [Block(b.subject, b.pairs) for b in node.blocks]))
                node.blocks = list(node.hops.values()) if node.hops else []
                for block in (node, *node.blocks):
                    block.pairs = []
            (kept if node.is_open else ready).append(node)
        self.nodes = kept
        return ready

    def state(self, node: Node, chain: Chain, term: str) -> Statement:
        block: Block = node
        if chain.hops:
            if node.hops is None:
                node.hops = {}
            for hop in chain.hops:
                if (reached := node.hops.get(hop.key)) is None:
                    reached = node.hops[hop.key] = Block(self.fresh(), [*hop.stated])
                    node.blocks.append(reached)
                    block.pairs.append((hop.property, reached.subject))
                block = reached
        block.pairs.append((chain.property, term))
        return block, chain.property, term

    def entry(self, node: Node, name: str, facts: list[Pair], within: Field | None = None) -> Statement:
        block = Block(self.fresh(), [_IS_ENTRY, *facts])
        if within:
            block.pairs.append((WITHIN, within.local))
        node.blocks.append(block)
        node.pairs.append((name, block.subject))
        return node, name, block.subject

    def text(
        self,
        node: Node,
        field: Field,
        form: Form,
        text: str,
        element: etree._Element,
        facts: list[Pair] | None = None,
        is_valued: bool = True,
    ) -> None:
        """With `facts` the local form is an entry. Unless `is_valued`, they already hold the text, as markup."""
        slot = field.slot
        local: Statement | None = None
        if form.has_prefixes and slot.kind != "ignored":
            text = self._with_prefixes_kept(node, text, element)
        meant = text or self.supplied(field, element)
        if slot.kind != "ignored":
            if facts is not None:
                local = self.entry(node, field.local, [(VALUE, literal(text)), *facts] if is_valued else facts)
            elif slot.keeps_local or (field.stable and not field.stable(text)):
                node.pairs.append((field.local, term := literal(text)))
                local = node, field.local, term
            if form.check and not form.check(text) and (text or not _may_be_empty(field, element)):
                problem = f"{_place(field, element)} is {excerpt(text)}, which is not {expectation(form.content)}"
                self.warnings.add(element, problem, field)
            if node.texts is not None:
                node.texts[slot.local] = meant
            if node.digests is not None and (trimmed := meant.strip(XML_SPACE)):
                node.digest(field, canonical(trimmed, form.content.builtin) or trimmed)
        stated = self.meanings(node, field, meant, element) if field.chains else None
        if self.sources is not None:
            step = field.label if slot.member == "attribute" else ""
            inside = [] if is_valued else [value for value in values_in(element) if value != (element, "", text)]
            self.sources += [Source(*value, node, field, None, local) for value in inside]
            if text or not inside:
                value = meant if field.chains else text
                self.sources.append(Source(element, step, value, node, field, form, local, [stated] if stated else []))

    def supplied(self, field: Field, element: etree._Element) -> str:
        """What an empty text stands for: the schema's default for its element, if there is one."""
        is_supplied = self._supplied and self._supplied[0] is element and field.slot.member != "attribute"
        return self._supplied[1] if self._supplied and is_supplied else ""

    def meanings(self, node: Node, field: Field, text: str, element: etree._Element) -> list[Statement] | None:
        """The statements, or None if they do not carry the whole text."""
        slot, chain = field.slot, field.chains[0]
        if not (slot.split or slot.tokens) and (term := chain.encode(text)):
            return [self.state(node, chain, term)]
        pieces = field.pieces(text)
        stated = [self.state(node, chain, term) for chain, piece in pieces if (term := chain.encode(piece))]
        if stated and len(stated) == len(pieces):
            return stated
        if text.strip(XML_SPACE):
            problem = f"{_place(field, element)} is {excerpt(text)}, which the mapping's codes or pattern do not cover"
            self.warnings.add(element, problem, field, chain)
        return None

    def _with_prefixes_kept(self, node: Node, text: str, element: etree._Element) -> str:
        """Prefixes are declared on the node, so one that an earlier value has bound otherwise gets a number."""
        bound = node.prefixes = node.prefixes or {}
        names = [token.rpartition(":") for token in tokens_of(text)]
        renamed = {}
        for prefix in dict.fromkeys(prefix for prefix, _, _ in names):
            if (namespace := element.nsmap.get(prefix or None, None if prefix else "")) is None:
                continue
            free, number = prefix, 1
            while namespace and bound.setdefault(free, namespace) != namespace:
                free = renamed[prefix] = f"{prefix or 'ns'}{(number := number + 1)}"
            if not namespace and bound.setdefault("", ""):
                problem = f"{excerpt(text)} has no namespace, and will come back in that of the names beside it"
                self.warnings.add(element, problem)
            self.entry(node, ATTRIBUTE, [(ELEMENT, literal(XMLNS + free)), (VALUE, literal(namespace))])
        if not renamed:
            return text
        return " ".join(
            f"{renamed[old]}:{local}" if old in renamed else old + colon + local for old, colon, local in names
        )


def _may_be_empty(field: Field, element: etree._Element) -> bool:
    # For simple content, the default belongs to the element's declaration, which is not at hand.
    return field.slot.member == "text" or field.slot.implied is not None or element.get(XSI_NIL) is not None


def _place(field: Field, element: etree._Element) -> str:
    return local_of(str(element.tag)) + (f"/{field.label}" if field.slot.member == "attribute" else "")
