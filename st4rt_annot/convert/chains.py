"""A meaning made ready to run: its links, and how a text becomes a term and back."""

from functools import lru_cache
from urllib.parse import quote, unquote

from msgspec import Struct

from st4rt_annot.convert.datatypes import EXACT_NUMBERS, builtin_of, canonical, spelled_for, stands_for
from st4rt_annot.convert.terms import XML_SPACE, A, Pair, bare, iri, literal, term_of, text_of
from st4rt_annot.mapping.model import Constant, Meaning
from st4rt_annot.mapping.patterns import Pattern, reference_pattern


class Hop(Struct, frozen=True):
    key: str  # equal for the hops from one node that reach the same node
    property: str
    where: tuple[Pair, ...]
    stated: tuple[Pair, ...]  # `where`, and the class


class Chain:
    def __init__(self, meaning: Meaning, builtin: str | None = None) -> None:
        """`builtin` is the XSD type of the texts that it carries."""
        self.property = iri(meaning.property)
        self.hops: list[Hop] = []
        key = ""
        for link in meaning.links:
            where = tuple((iri(name), term_of(term)) for name, term in link.where)
            key += f"{link.property} {where} "
            typed = ((A, iri(link.rdf_class)),) if link.rdf_class else ()
            self.hops.append(Hop(key, iri(link.property), where, typed + where))
        self.steps = [*((hop.property, hop.where) for hop in self.hops), (self.property, ())]
        self.start = self.hops[0].property if self.hops else self.property
        self.properties = {self.property, *(name for hop in self.hops for name in (hop.property, *dict(hop.where)))}
        self.holder = key  # names the node that has the property
        self.language = (meaning.language or "").lower()
        self.suffix = (
            f"@{meaning.language}" if meaning.language else f"^^<{meaning.datatype}>" if meaning.datatype else ""
        )
        self._trims = bool(meaning.datatype or meaning.codes or meaning.reference)
        self.codes = {text: term_of(term, self.suffix) for text, term in meaning.codes.items()}
        self._texts = {bare(term): text for text, term in reversed(self.codes.items())}
        self.reference = reference_pattern(meaning.reference) if meaning.reference else None
        self._builtin = builtin
        self.number = builtin if builtin in EXACT_NUMBERS else None

    def encode(self, text: str) -> str | None:
        if self._trims:
            text = text.strip(XML_SPACE)
        if not text:
            return None
        if self.codes:
            return self.codes.get(text) or self._code_by_value(text)
        return name_from(self.reference, text) if self.reference else literal(text) + self.suffix

    def decode(self, term: str) -> str | None:
        if self.codes:
            text = self._texts.get(bare(term))
            return self._text_by_value(term) if text is None else text
        if self.reference:
            fields = fields_from(self.reference, term)
            return fields[0] if fields else None
        if term[0] != '"':
            return None
        return spelled_for(term, self.number) if self.number else text_of(term)

    def _code_by_value(self, text: str) -> str | None:
        """For `01` of an xs:int, the code of `1`."""
        if (value := canonical(text, self._builtin)) is None:
            return None
        return _only({term for code, term in self.codes.items() if canonical(code, self._builtin) == value})

    def _text_by_value(self, term: str) -> str | None:
        if not builtin_of(term):
            return None
        return _only({text for code, text in self._texts.items() if stands_for(term, code)})


def _only(found: set[str]) -> str | None:
    """Where the codes tell the spellings of one value apart, a further spelling is none of them."""
    return found.pop() if len(found) == 1 else None


class Fact:
    """A constant or a marker."""

    def __init__(self, constant: Constant) -> None:
        self.chain = Chain(constant.meaning)
        self.term = term_of(constant.term, self.chain.suffix)
        self.bare = bare(self.term)


@lru_cache(1024)  # references repeat
def name_from(template: Pattern, *texts: str) -> str | None:
    name = template.join([quote(text, safe="") for text in texts])
    return iri(name) if name else None


def fields_from(template: Pattern, term: str) -> list[str] | None:
    fields = template.split(term[1:-1]) if term[0] == "<" else None
    # A slash in a value would have been encoded, so such an IRI was made by another template.
    return [unquote(field) for field in fields] if fields and not any("/" in field for field in fields) else None
