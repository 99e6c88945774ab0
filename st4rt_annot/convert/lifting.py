"""Walk a message and lift it to the RDF that mapping/plan.py defines."""

from collections.abc import Iterable

from lxml import etree
from msgspec import Struct

from st4rt_annot.convert import terms
from st4rt_annot.convert.keys import Clash, Keys
from st4rt_annot.convert.nodes import Node, Source, Statement, values_in
from st4rt_annot.convert.shapes import Field, Form, Shape, Shapes
from st4rt_annot.convert.statements import Statements
from st4rt_annot.convert.stream import Stream
from st4rt_annot.convert.terms import ELEMENT, MARKUP, VALUE, XML_SPACE, XSI_NIL, XSI_TYPE, Pair, literal, position
from st4rt_annot.convert.wording import excerpt
from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.plan import Composite
from st4rt_annot.names import XSD, XSI, local_of, namespace_of, qualified

Element = etree._Element


class _Tap(Struct, frozen=True):
    """A wrapper's slot, waiting for the values that lie inside the wrapper."""

    path: tuple[str, ...]  # the member ids still to go
    node: Node
    field: Field


class Lifting(Statements):
    """Lifts one message."""

    def __init__(self, shapes: Shapes, traced: bool = False) -> None:
        super().__init__(traced)
        self._shapes = shapes
        self.stream: Stream | None = None
        self.subtypes: list[tuple[Element, str]] = []  # if traced: the elements whose xsi:type changes their type
        self.repeated: list[Element] = []  # if traced: the complex elements of members that repeat
        self.links: dict[Node, Source] = {}  # if traced: the element of each node, as a value of its parent
        self.implied: list[Source] = []  # if traced: the defaults of absent attributes, which are not lifted
        self.clashes: list[Clash] = []  # if traced
        self.keys = Keys(traced)
        self._open_keys = 0  # the elements being walked whose type has a key

    def message(self, root: Element, file: str) -> None:
        name = str(root.tag)
        if name not in self._shapes.roots:
            raise _foreign_root(root, self._shapes.spec.head.roots, file)
        facts = [(terms.ROOT, terms.TRUE), (ELEMENT, literal(name))]
        if type_id := self._shapes.element(name).type:
            self._node(root, type_id, facts, None, None)
        else:
            node = Node(self.fresh(), [(terms.A, terms.ENTRY), *facts, self._markup(root)], None, [], is_open=False)
            self.nodes.append(node)
            self._trace(root, "", "".join(root.itertext()), (node, *node.pairs[-1]))

    def _node(
        self, element: Element, type_id: str, facts: list[Pair], entry: list[Pair] | None, tap: _Tap | None
    ) -> Node:
        """What xsi:type and xsi:nil say goes to `entry` if there is one, and else to the node."""
        attributes, is_nil = element.items(), False
        for name, text in attributes:
            if name == XSI_TYPE:
                actual = _resolved(text, element)
                (facts if entry is None else entry).append((terms.TYPE, literal(actual)))
                if named := self._shapes.type_named(actual):
                    if self.sources is not None and named != type_id:
                        self.subtypes.append((element, named))
                    type_id = named
                else:
                    self.warnings.add(element, f"xsi:type names {text}, which is not a type of this spec")
            elif name == XSI_NIL:
                (facts if entry is None else entry).append((terms.NIL, literal(text)))
                is_nil = text.strip() in ("true", "1")
        shape = self._shapes[type_id]
        node = Node("" if shape.identity else self.fresh(), [(terms.A, shape.rdf_class), *facts], shape, [])
        self.nodes.append(node)
        if shape.has_composites:
            node.texts = {}
            self._open_keys += bool(shape.identity)
        if self._open_keys:
            node.digests = {}
        for constant in shape.constants:
            self.state(node, constant.chain, constant.term)
        first_source = len(self.sources or ())
        self._content(element, attributes, shape, node, None, tap, is_nil)
        if node.texts is not None:
            self._composites(element, node, shape, first_source)
        node.is_open = False
        return node

    def _composites(self, element: Element, node: Node, shape: Shape, first_source: int) -> None:
        def account(composite: Composite, statement: Statement | None, obstacle: str | None = None) -> None:
            for source in self.sources[first_source:] if self.sources else ():
                if source.node is node and source.field and source.field.slot.local in composite.slots:
                    source.carriers += [[statement]] if statement else []
                    source.obstacle = source.obstacle or obstacle

        for composite, chain in shape.joins:
            texts = node.fields_of(composite)
            if not texts:
                account(composite, None, "its join lacks a part")
            elif term := chain.encode(composite.pattern.join(texts) or ""):
                account(composite, self.state(node, chain, term))
            else:
                account(composite, None, "its join is outside the mapping's codes or pattern")
                self.warnings.add(element, _unfit_join(element, composite, texts), chain)
        if shape.identity:
            self._open_keys -= 1
            name = node.identity()
            node.subject = name or self.fresh()
            if name:
                account(shape.identity, (node, terms.NAMED, ""))
                self._compare(element, node, shape)
                node.digests = None  # to the elements around it, it is its key
            else:
                account(shape.identity, None, "its key lacks a part or does not fit the pattern")

    def _compare(self, element: Element, node: Node, shape: Shape) -> None:
        if clash := self.keys.clash(node, shape, local_of(str(element.tag)), element.sourceline, bool(self.stream)):
            self.warnings.add(element, f"{clash.problem}; in the RDF they are one node", shape)
            if self.sources is not None:
                self.clashes.append(clash)

    def _content(
        self,
        element: Element,
        attributes: list[tuple[str, str]],
        shape: Shape,
        node: Node,
        within: Field | None,
        tap: _Tap | None,
        is_nil: bool = False,
    ) -> None:
        seen, first_source = 0, len(self.sources or ())
        is_quick = self.sources is None and node.texts is None and node.digests is None  # only the graph needs a value
        for name, text in attributes:
            if field := shape.attributes.get(name):
                seen |= field.bit
                if is_quick and field.is_undecided and not ((check := field.form.check) and not check(text)):
                    node.pairs.append((field.local, literal(text)))
                else:
                    self.text(node, field, field.form, text, element)
                if tap:
                    self._tapped(tap, field, text, element)
            elif within or name not in (XSI_TYPE, XSI_NIL):
                self._undeclared_attribute(element, name, text, shape, node, within)
        if self.sources is not None:
            self.implied += _implied(element, shape, node, seen)
        own_text, piece = shape.text, element.text
        if own_text and not own_text.slot.repeated:
            seen |= own_text.bit
            self.text(node, own_text, own_text.form, piece or "", element)
            if tap:
                self._tapped(tap, own_text, piece or "", element)
            own_text = piece = None
        counts: dict[Field, int] = {}
        run = place = number = 0
        children: Iterable[Element] = element if len(element) else ()
        if self.stream and self.stream.unfinished is element:
            children = self.stream.children(element)
        for child in children:
            if piece and (own_text or piece.strip(XML_SPACE)):
                seen |= self._piece(piece, number, element, own_text, node, within, tap)
            tag: str = child.tag  # type: ignore[assignment]  # comments and instructions are dropped by the parser
            field = shape.by_name.get(tag)
            if field is None or field.slot.run < run or (seen & field.bit and not field.slot.repeated):
                field = self._place(child, shape, run, seen)
            if field is None:
                extra = self.entry(node, terms.EXTRA, [self._markup(child), position(number)], within)
                self._trace(child, "", "".join(child.itertext()), extra)
            else:
                slot = field.slot
                seen |= field.bit
                if slot.run > run:
                    run, place = slot.run, 0
                place += 1
                if field.count:
                    counts[field] = counts.get(field, 0) + 1
                self._child(child, tag, field, place, node, tap if tap and tap.path[0] == slot.id else None)
            number += 1
            piece = child.tail
        if piece and (own_text or piece.strip(XML_SPACE)):
            seen |= self._piece(piece, number, element, own_text, node, within, tap)
        for field in shape.announcers:
            if seen & field.bit:
                self._announce(field, counts.get(field, 1), node, first_source)
        if (missing := shape.missing(seen)) and not is_nil:
            self.warnings.add(element, f"{local_of(str(element.tag))} lacks {', '.join(missing)}")

    def _child(self, child: Element, tag: str, field: Field, place: int, node: Node, tap: _Tap | None) -> None:
        slot = field.slot
        facts = [position(place)] if slot.ordered else []
        form = field.form
        if slot.substitutes is not None:
            form = field.forms[tag]
            facts.append((ELEMENT, literal(tag)))
        if field.supplied and tag == slot.name and _is_empty(child):
            self._supplied = child, field.supplied
        if slot.kind == "ignored":
            self._complete(child)
            if self.sources is not None:
                self._trace_ignored(child, field, node)
        elif field.inside:
            self._flattened(child, field, field.inside, node, _deeper(tap))
        elif form.type and field.is_undecided and not tap and self.sources is None and node.digests is None:
            name = self._node(child, form.type, facts, None, None).subject  # streaming may replace `node.pairs`
            node.pairs.append((field.local, name))
        elif form.type:
            self._nested(child, field, form.type, facts, node, tap)
        else:
            text, is_valued = child.text or "", True
            if len(child) or child.keys() or slot.kind == "wildcard":
                text, is_valued = self._unusual(child, field, form, facts)
            self.text(node, field, form, text, child, facts if facts or slot.entries else None, is_valued)
            if tap:
                self._tapped(tap, field, text, child)

    def _unusual(self, child: Element, field: Field, form: Form, facts: list[Pair]) -> tuple[str, bool]:
        """Add what a text alone cannot say of a literal's element. Returns the text, and whether it is the VALUE."""
        names = set(child.keys())
        if len(child) or names - {XSI_TYPE, XSI_NIL} or (not form.content.builtin and names != {XSI_NIL}):
            if form.content.builtin and XSI_TYPE not in names:
                self.warnings.add(child, f"{local_of(str(child.tag))} should hold text alone")
        elif field.slot.kind != "wildcard":
            if XSI_TYPE in names:
                facts.append((terms.TYPE, literal(_resolved(child.get(XSI_TYPE, ""), child))))
            if XSI_NIL in names:
                facts.append((terms.NIL, literal(child.get(XSI_NIL, ""))))
            return child.text or "", True
        facts.append(self._markup(child))
        return "" if len(child) else child.text or "", False

    def _nested(
        self, child: Element, field: Field, type_id: str, facts: list[Pair], node: Node, tap: _Tap | None
    ) -> None:
        slot = field.slot
        inner = _Tap(slot.inner, node, field) if slot.inner else _deeper(tap)
        before = len(self.sources or ())
        local: Statement | None = None
        nested = self._node(child, type_id, [] if slot.entries else facts, facts if slot.entries else None, inner)
        name = nested.subject
        if node.digests is not None:
            node.digest(field, name if nested.digests is None else (nested.shape, frozenset(nested.digests.items())))
        if slot.entries:
            local = self.entry(node, field.local, [(VALUE, name), *facts])
        elif slot.keeps_local:
            node.pairs.append((field.local, name))
            local = node, field.local, name
        carriers = [[self.state(node, field.chains[0], name)]] if field.chains and not slot.inner else []
        if tap and not tap.path[1:]:
            carriers.append([self.state(tap.node, tap.field.chains[0], name)])
        if self.sources is not None:
            self.repeated += [child] * slot.repeated
            link = Source(child, "", "", node, field, None, local, carriers)
            if len(self.sources) == before:
                self.sources.append(link)
            if not inner:
                self.links[nested] = link

    def _flattened(self, child: Element, field: Field, shape: Shape, node: Node, tap: _Tap | None) -> None:
        attributes = child.items()
        local: Statement | None = None
        # An empty element lacks the required member that would have shown it to be there.
        if field.slot.keeps_local or not (attributes or len(child) or shape.text):
            node.pairs.append((field.local, terms.TRUE))
            local = node, field.local, terms.TRUE
        stated = [self.state(node, constant.chain, constant.term) for constant in field.constants]
        before = len(self.sources or ())
        self._content(child, attributes, shape, node, field, tap)
        if self.sources is not None and (field.marker or len(self.sources) == before):
            self.sources.append(Source(child, "", "", node, field, None, local, [stated] if stated else []))

    def _tapped(self, tap: _Tap, field: Field, text: str, element: Element) -> None:
        if tap.path == (field.slot.id,):
            stated = self.meanings(tap.node, tap.field, text or self.supplied(field, element), element)
            if stated and self.sources:
                self.sources[-1].carriers.append(stated)

    def _announce(self, field: Field, count: int, node: Node, first_source: int) -> None:
        if field.count:
            self.state(node, field.count, f'"{count}"^^<{XSD}integer>')
        if field.marker:
            marker = self.state(node, field.marker.chain, field.marker.term)
            for source in self.sources[first_source:] if self.sources else ():
                if source.field is field and source.node is node and not source.text.strip():
                    source.carriers.append([marker])

    def _place(self, child: Element, shape: Shape, run: int, seen: int) -> Field | None:
        """Find the member for an element that is not simply the next one."""
        free = [field for field in shape.children if field.slot.repeated or not seen & field.bit]
        named = [field for field in free if child.tag in field.forms]
        wildcards = [field for field in free if field.slot.kind == "wildcard"]
        if ahead := [field for field in named + wildcards if field.slot.run >= run]:
            return ahead[0]
        name = local_of(str(child.tag))
        if named:
            self.warnings.add(child, f"{name} stands later than the schema allows")
            return named[0]
        problem = "occurs too often" if child.tag in shape.by_name else "is not declared here"
        if twins := [known for known in shape.by_name if local_of(known) == name and known != child.tag]:
            problem = f'belongs in the namespace "{namespace_of(twins[0])}"'
        self.warnings.add(child, f"{name} {problem}, and is kept as markup")
        return None

    def _piece(
        self,
        text: str,
        after: int,
        element: Element,
        field: Field | None,
        node: Node,
        within: Field | None,
        tap: _Tap | None,
    ) -> int:
        """Lift a text between elements, and return its field's bit."""
        if field is None:
            self.warnings.add(element, f"{local_of(str(element.tag))} should hold no text, but has {excerpt(text)}", "")
            self._trace(
                element, "", text, self.entry(node, terms.EXTRA, [(VALUE, literal(text)), position(after)], within)
            )
            return 0
        self.text(node, field, field.form, text, element, [position(after)])
        if tap:
            self._tapped(tap, field, text, element)
        return field.bit

    def _undeclared_attribute(
        self, element: Element, name: str, text: str, shape: Shape, node: Node, within: Field | None
    ) -> None:
        text = _resolved(text, element) if name == XSI_TYPE else text
        entry = self.entry(node, terms.ATTRIBUTE, [(ELEMENT, literal(name)), (VALUE, literal(text))], within)
        if namespace_of(name) != XSI:
            self._trace(element, "@" + local_of(name), text, entry)
            if not shape.any_attribute:
                self.warnings.add(
                    element, f"{local_of(str(element.tag))} has the undeclared attribute {local_of(name)}"
                )

    def _markup(self, element: Element) -> Pair:
        self._complete(element)
        return MARKUP, literal(etree.tostring(element, encoding="unicode", with_tail=False))

    def _complete(self, element: Element) -> None:
        if self.stream:
            self.stream.complete(element)

    def _trace(self, element: Element, step: str, text: str, local: Statement) -> None:
        if self.sources is not None and isinstance(node := local[0], Node):
            self.sources.append(Source(element, step, text, node, local=local))

    def _trace_ignored(self, element: Element, field: Field, node: Node) -> None:
        if self.sources is not None:
            self.sources += [Source(*value, node, field) for value in values_in(element) or [(element, "", "")]]


def _implied(element: Element, shape: Shape, node: Node, seen: int) -> list[Source]:
    absent = (field for field in shape.defaulted if not seen & field.bit)
    return [Source(element, field.label, field.slot.implied or "", node, field) for field in absent]


def _is_empty(element: Element) -> bool:
    return not (element.text or len(element) or element.get(XSI_NIL, "").strip() in ("true", "1"))


def _unfit_join(element: Element, composite: Composite, texts: list[str]) -> str:
    parts = ", ".join(f"{name} {excerpt(text)}" for name, text in zip(composite.pattern.fields, texts, strict=True))
    return f"{local_of(str(element.tag))} joins {parts}, which the mapping's codes or pattern do not cover"


def _deeper(tap: _Tap | None) -> _Tap | None:
    return _Tap(tap.path[1:], tap.node, tap.field) if tap and tap.path[1:] else None


def _resolved(written: str, element: Element) -> str:
    prefix, _, local = written.strip().rpartition(":")
    return qualified(element.nsmap.get(prefix or None, ""), local)


def _foreign_root(root: Element, roots: tuple[str, ...], file: str) -> InputError:
    name = str(root.tag)
    if twins := [namespace_of(known) for known in roots if local_of(known) == local_of(name)]:
        cure = f'The spec has it in the namespace "{twins[0]}": is the message of another version?'
    else:
        otherwise = "Give the spec of this message's standard, or add the element to the mapping's roots."
        cure = did_you_mean(local_of(name), map(local_of, roots), otherwise)
    return InputError(f"its root {name} is not a root of the spec", cure=cure, file=file, line=root.sourceline)
