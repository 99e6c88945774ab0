"""Where a literal goes when the property that bears its meaning leads to a node."""

from functools import cache, cached_property

from st4rt_annot.matching.concepts import Concepts
from st4rt_annot.matching.kinds import fit, property_kind
from st4rt_annot.words.lexicon import Words

_VALUE_WORDS = frozenset({"value", "notation", "amount"})
_NAMING_WORDS = ("code", "identifier", "name")  # the best first


class Tails:
    def __init__(self, concepts: Concepts, words: list[Words]) -> None:
        self._concepts, self._words = concepts, words
        ontology = concepts.ontology
        self._leads_on = [property_kind(each.term, ontology) == "node" for each in concepts.properties]
        self._is_literal = [
            all(fit("node", term, ontology) < 0.2 for term in each.terms if term is each.term or not term.is_bare)
            for each in concepts.properties
        ]
        self.spare = cache(self._find_spare)

    def after(self, head: int) -> list[int]:
        """The literal properties of the nodes that the head leads to."""
        concepts = self._concepts
        ranges = concepts.ranges[head] if self._leads_on[head] else ()
        holders = (above for target in ranges for above in concepts.ancestors(target))
        offers = (offer for holder in holders for offer in concepts.declared.get(holder, ()))
        return [offer for offer in dict.fromkeys(offers) if self._is_literal[offer]]

    def boxed(self, head: int) -> int:
        """The property that holds the literal where the head leads to a mere box around one; else the head."""
        concepts = self._concepts
        named = [offer for offer in self.after(head) if self._holds_value(offer)]
        own = [offer for target in concepts.ranges[head] for offer in concepts.declared.get(target, ())]
        is_box = named and sum(not self._is_literal[offer] for offer in own) <= 2
        return min(named, key=lambda offer: len(self._words[offer])) if is_box else head

    def _find_spare(self, head: int) -> int | None:
        """A place for the literal although nothing in the member's name asks for one: the node's code or name."""
        literals = sorted(self.after(head), key=lambda offer: len(self._words[offer]))
        naming = (offer for word in _NAMING_WORDS for offer in literals if self._words[offer][-1:] == (word,))
        return next(naming, self._plain_value if self._leads_on[head] and not literals else None)

    @cached_property
    def _plain_value(self) -> int | None:
        """For a class without literals: the one property of the ontology's most used box, if it has boxes."""
        concepts = self._concepts
        boxes = {offers[0]: holder for holder, offers in concepts.declared.items() if len(offers) == 1}
        values = (offer for offer in boxes if self._is_literal[offer] and self._words[offer][-1:] == ("value",))
        return max(values, key=lambda offer: len(concepts.entrances(boxes[offer])), default=None)

    def _holds_value(self, offer: int) -> bool:
        return not _VALUE_WORDS.isdisjoint(self._words[offer][-1:])
