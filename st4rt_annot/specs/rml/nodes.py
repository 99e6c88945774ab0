"""The triples maps of one type: what is stated about its nodes, and about the link nodes that hang from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from st4rt_annot.mapping.model import Constant, Link, Meaning, Term
from st4rt_annot.mapping.plan import Slot, TypePlan
from st4rt_annot.names import XSD, split_iri
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.model import Statement, TermMap, TriplesMap
from st4rt_annot.specs.rml.names import ENTRY, Namer
from st4rt_annot.specs.rml.places import Places

_Chain = tuple[Link, ...]


class NodeMaps:
    def __init__(self, plan: TypePlan, places: Places, namer: Namer) -> None:
        self._plan, self._places, self._namer = plan, places, namer
        self._statements: dict[_Chain, list[Statement]] = defaultdict(list, {(): []})
        self._carried: dict[_Chain, list[str]] = defaultdict(list)  # a link node exists if one of these finds anything
        self._add_slots(plan.slots, plan.id, "")
        for constant in plan.constants:
            self._add_constant(constant, ".")
        for join in plan.joins:
            self._add_texts(join.meaning, namer.composite(join.source, plan.id))

    def maps(self, title: str, iterator: str, rdf_class: str | None) -> Iterator[TriplesMap]:
        subjects: dict[_Chain, TermMap] = {(): self._namer.node([self._plan.id])}
        for chain, values in self._carried.items():
            subjects[chain] = self._namer.link(chain).of(f".[exists({xpath.sequence(values)})]")
            self._statements[chain[:-1]].append((chain[-1].property, subjects[chain]))
            self._statements[chain] += [(name, _constant(term)) for name, term in chain[-1].where]
        for chain, subject in subjects.items():
            route = "".join(f" {split_iri(link.property)[1]}" for link in chain)
            own_class = chain[-1].rdf_class if chain else rdf_class
            if own_class or self._statements[chain]:
                yield TriplesMap(title + route, iterator, subject, self._statements[chain], own_class)

    def _add_slots(self, slots: Iterable[Slot], holder: str, above: str) -> None:
        for slot in slots:
            if slot.kind == "ignored":
                continue
            items = self._places.items(slot, holder, above)
            if local := self._local_form(slot, items):
                self._statements[()].append((slot.local, local))
            if slot.meanings:
                self._add_meanings(slot, items)
            for constant in filter(None, (slot.marker, *slot.constants)):
                self._add_constant(constant, items)
            if slot.count:
                counted = f"({items})[1]" if slot.member.kind == "text" else items  # all pieces are one text
                count = TermMap(f"count({counted})[. > 0]", datatype=XSD + "integer")
                self._add(slot.count, count, items)
            self._add_slots(slot.children, slot.local, items + "/")

    def _local_form(self, slot: Slot, items: str) -> TermMap | None:
        if slot.kind == "flatten" and not slot.keeps_local:
            has_text = any(child.member.kind == "text" for child in slot.children)
            return None if has_text else TermMap(f"{items}[not(* or @*)] ! 'true'")
        if not slot.keeps_local:
            return TermMap(f"{items}[not({xpath.matches(slot.stable)})]") if slot.stable else None
        if slot.entries:
            return ENTRY.of(items)
        if slot.kind == "node":
            return self._namer.node(self._places.types(slot.member)).of(items)
        return TermMap(f"{items} ! 'true'" if slot.kind == "flatten" else items)

    def _add_meanings(self, slot: Slot, items: str) -> None:
        items = "/".join([items, *(self._places.step(member) for member in slot.inner)])
        member = slot.inner[-1] if slot.inner else slot.member
        alternatives = self._places.plan.schema.alternatives(member)
        simple = [element.name for element in alternatives if not element.type]
        if len(simple) < len(alternatives):
            nodes = f"{items}[not({xpath.is_named(simple)})]" if simple else items
            name = self._namer.node(self._places.types(member))
            self._add(slot.meanings[0], name.of(nodes), nodes)
            items += f"[{xpath.is_named(simple)}]"
        if not simple:
            return
        if member.kind == "text" and member.repeated:
            items = f"{items} ! {xpath.PIECE}" if not slot.inner else f"{items}/{xpath.PIECES} ! {xpath.PIECE}"
        elif not all(element.simple for element in alternatives):
            items += "[not(*)]"
        if slot.supplied:
            is_empty = f". = '' and not(* or normalize-space({xpath.XSI_NIL}) = ('true', '1'))"
            items += f" ! (if ({is_empty}) then {xpath.string(slot.supplied)} else string(.))"
        for index, meaning in enumerate(slot.meanings):
            if slot.split:
                self._add_texts(meaning, f"{items} ! {xpath.TRIMMED} ! {xpath.field(slot.split, index)}")
            elif slot.tokens:
                self._add_texts(meaning, f"{items} ! tokenize(.)")
            elif meaning.datatype or meaning.codes or meaning.reference:
                self._add_texts(meaning, f"{items} ! {xpath.TRIMMED}[. != '']")
            else:
                self._add_texts(meaning, f"{items}[. != '']")

    def _add_texts(self, meaning: Meaning, texts: str) -> None:
        if meaning.reference:
            before, after = map(xpath.string, meaning.reference.split("{}"))
            self._add(meaning, TermMap(f"{texts} ! concat({before}, encode-for-uri(.), {after})", "iri"), texts)
        elif not meaning.codes:
            self._add(meaning, _in_form(meaning, texts), texts)
        for is_iri in (True, False):
            if codes := {xpath.string(code): to.value for code, to in meaning.codes.items() if to.is_iri == is_iri}:
                values = xpath.lookup(codes, texts)
                self._add(meaning, _in_form(meaning, values, is_iri=is_iri), f"{texts}[. = {xpath.sequence(codes)}]")

    def _add_constant(self, constant: Constant, items: str) -> None:
        meaning, term = constant.meaning, constant.term
        if items == "." and term.is_iri:
            value = _constant(term)
        else:
            value = _in_form(meaning, f".[{items}] ! {xpath.string(term.value)}", is_iri=term.is_iri)
        self._add(meaning, value, items)

    def _add(self, meaning: Meaning, value: TermMap, carried: str) -> None:
        self._statements[meaning.links].append((meaning.property, value))
        for depth in range(len(meaning.links)):
            self._carried[meaning.links[: depth + 1]].append(carried)


def _in_form(meaning: Meaning, value: str, *, is_iri: bool = False) -> TermMap:
    return TermMap(value, "iri") if is_iri else TermMap(value, "literal", meaning.datatype, meaning.language)


def _constant(term: Term) -> TermMap:
    return TermMap(term.value, "constant") if term.is_iri else TermMap(xpath.string(term.value))
