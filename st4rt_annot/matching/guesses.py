"""Find what a chain states that the member's name does not. Such a chain may rank first, but it is not accepted."""

from st4rt_annot.matching.chains import Chain
from st4rt_annot.matching.solver import Solver
from st4rt_annot.matching.surroundings import Asked
from st4rt_annot.words.lexicon import Words

_NAMED = 0.5  # the share of a term's words from which the member counts as naming it
_MOST_UNNAMED = 1  # links; schemas often skip one node of the ontology


def guess_in(solver: Solver, asked: Asked, chain: Chain) -> str:
    """The guess in words, with what to do about it. Empty if there is none."""
    concepts, wording = solver.concepts, solver.wording
    properties, classes = wording.properties.words, wording.classes.words

    def has(ours: Words, *theirs: Words) -> bool:
        return any(wording.aligner.coverage(ours, words) >= _NAMED for words in theirs)

    around = wording.naming.route_words(asked.key)
    unnamed = [
        concepts.properties[link].term.name
        for link, reached in chain.hops
        if not has(around, properties[link], classes[reached])
    ]
    if len(unnamed) > _MOST_UNNAMED:
        return f"nothing in the name speaks for the way through {' / '.join(unnamed)}. Confirm it if that way is meant"
    if asked.value.kind != "node":
        return ""

    last = concepts.property_number[chain.route[-1]]
    name, ranges = concepts.names[chain.route[-1]], concepts.ranges[last]
    own = wording.naming.members[asked.key]
    if solver.tails.boxed(last) != last:
        # `Parcel` is not `hasParcelQuantity`, though `Temperature` may well be a quantity.
        # The likely class of the element cannot tell, since this very property makes it likely.
        held = own + wording.naming.types.get(asked.value.type or "", ())
        if not has(held, properties[last][-1:], *(classes[each] for each in ranges)):
            box = concepts.classes[ranges[0]].term.name
            return f"{name} takes a mere value ({box}), and the element seems a thing. Map the member with that value"
    for each in set(ranges) & set(concepts.domains[last]):
        # Between two of a kind, as in `subOrganizationOf`, the name of the kind says nothing about the relation.
        relation = [(word,) for word in properties[last] if word not in classes[each]]
        if relation and has(own, classes[each]) and not has(own, *relation):
            kind = concepts.classes[each].term.name
            return f"{name} relates one {kind} to another in a way that the name does not say. Confirm it if so"
    return ""
