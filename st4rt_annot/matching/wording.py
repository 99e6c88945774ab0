"""The words of both sides, made ready for comparison."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np
from msgspec import Struct

from st4rt_annot.matching.concepts import Concept, Concepts
from st4rt_annot.matching.naming import Muted, Naming, own_abbreviations
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.odds import Indices
from st4rt_annot.words.alignment import INITIALS, Aligner, Phrases, Vocabulary
from st4rt_annot.words.grams import Hasher
from st4rt_annot.words.lexicon import Glossary, Lexicon, Words, initials, spelled_out
from st4rt_annot.words.split import stem
from st4rt_annot.words.vectors import Floats, Vectors, unit

_PROSE_WORDS = 14
_SHORT_WORDS = {"in", "on", "at", "to", "by", "no"}  # which are not initials

Item = TypeVar("Item")


class Side(Struct, frozen=True):
    """The types or the members of the schema, in the order of `Shapes`."""

    phrases: Phrases
    contexts: Phrases  # the names around each: of a member's owner, or of the elements that have a type
    prose: Phrases
    # Vectors for some rows. Those of all rows would be most of the memory that a large standard takes.
    names: Callable[[Indices], Floats]
    bags: Callable[[Indices], Floats]


class Terms(Struct, frozen=True):
    """The classes or the properties of the ontology, in the order of `Concepts`."""

    words: list[Words]
    spellings: tuple[Phrases, ...]  # by name, then by labels and initials, which most terms lack
    prose: Phrases
    names: Floats
    bags: Floats


class Match(Struct, frozen=True):
    """Pairs of one of our phrases and a term, each term in the spelling that fits best."""

    covered: Floats  # for each of our words
    recall: Floats  # the share of our words that the term accounts for
    precision: Floats  # the share of the term's words that we account for
    in_context: Floats  # the same, with the help of our context

    @property
    def agreement(self) -> Floats:
        return self.recall * self.precision


class Wording:
    def __init__(self, shapes: Shapes, concepts: Concepts, vectors: Vectors, glossary: Glossary) -> None:
        members = [member for declared in shapes.members.values() for member in declared]
        self.type_row = {each.id: row for row, each in enumerate(shapes.types)}
        self.member_row = {member.key: row for row, member in enumerate(members)}
        groups = (concepts.classes, concepts.properties)

        spelled = [[_spellings(each) for each in group] for group in groups]
        our_texts = [[each.documentation for each in shapes.types], [*map(shapes.documentation, members)]]
        their_texts = [[_definition(each) for each in group] for group in groups]
        names = [each.name for each in shapes.types] + [member.label for member in members]
        names += [name for group in spelled for spellings in group for name in spellings]
        learned = spelled_out(text for texts in our_texts + their_texts for text in texts) | own_abbreviations(shapes)
        capitals = {run.lower() for name in names for run in re.findall("[A-Z]{2,}?(?=[A-Z][a-z]|[^A-Za-z]|$)", name)}
        # `AddInfo` has nothing to do with an "automatic dropping device (ADD)".
        learned = {
            short: long for short, long in learned.items() if short[0] in capitals or not vectors.knows(short[0])
        }
        lexicon = Lexicon(names, learned | glossary.abbreviations, vectors.knows)
        self.naming = naming = Naming(shapes, lexicon)

        our_names = [list(naming.types.values()), list(naming.members.values())]
        short = {word for group in our_names for name in group for word in name if 2 <= len(word) <= 4}
        short = {word for word in short if len(word) == 2 or not vectors.knows(word)} - _SHORT_WORDS
        their_names = [[_with_initials([*map(naming.words, each)], short) for each in group] for group in spelled]
        our_prose, their_prose = ([[*map(lexicon.prose, texts)] for texts in side] for side in (our_texts, their_texts))
        self._ours = Vocabulary([*our_names[0], *our_names[1]], _flat(our_prose), vectors)
        self._theirs = Vocabulary(_flat(_flat(their_names)), _flat(their_prose), vectors)
        self.aligner = Aligner(self._ours, self._theirs, vectors, glossary)
        # An abbreviation's own vector says little, so each word borrows from its closest counterpart.
        self._ours.vectors = unit(self._ours.vectors + 0.5 * self._theirs.vectors[self.aligner.closest()])

        main_names = [[each[0] for each in group] for group in their_names]
        self._bags = Hasher(map(_bag, _flat(our_names + main_names), _flat(our_prose + their_prose)))
        self.classes, self.properties = map(self._terms, their_names, their_prose)
        self.types = self._side(
            our_names[0],
            [*map(naming.muted_in_type, naming.types)],
            list(naming.used_as.values()),
            our_prose[0],
        )
        contexts = [naming.context(member.owner) for member in members]
        self.members = self._side(our_names[1], [*map(naming.muted_in_member, members)], contexts, our_prose[1])
        self.distinct_members = self.members.phrases.distinct()
        self.domains = self._theirs.phrases(
            [tuple(dict.fromkeys(_flat(main_names[0][each] for each in domains[:8]))) for domains in concepts.domains]
        )

    def match(self, phrases: Phrases, contexts: Phrases | None, terms: Terms, columns: Indices) -> Match:
        """Compare each phrase with the term at the same place in `columns`."""
        best = self._match(phrases, contexts, terms.spellings[0][columns])
        for spelling in terms.spellings[1:]:
            places = np.flatnonzero(spelling.words[0, columns])
            other = self._match(phrases[places], contexts and contexts[places], spelling[columns[places]])
            wins = other.recall + other.in_context > (best.recall + best.in_context)[places]
            won = places[wins]
            best.covered[: len(other.covered), won] = other.covered[:, wins]
            for name in Match.__struct_fields__[1:]:
                getattr(best, name)[won] = getattr(other, name)[wins]
        return best

    def _match(self, phrases: Phrases, contexts: Phrases | None, theirs: Phrases) -> Match:
        covered, met = self.aligner.compare(phrases, theirs)
        helped = met if contexts is None else np.maximum(met, 0.8 * self.aligner.compare(contexts, theirs)[1])
        return Match(covered, phrases.share(covered), theirs.share(met), theirs.share(helped))

    def _side(self, names: list[Words], muted: list[Muted], contexts: list[Words], prose: list[Words]) -> Side:
        phrases = self._ours.phrases(names, muted)
        return Side(
            phrases,
            self._ours.phrases(contexts),
            self._ours.phrases(prose, most=_PROSE_WORDS),
            lambda rows: self._ours.averaged(phrases[rows]),
            lambda rows: self._bags.vectors([_bag(names[row], prose[row]) for row in rows.tolist()]),
        )

    def _terms(self, spellings: list[list[Words]], prose: list[Words]) -> Terms:
        count = max(map(len, spellings), default=1)
        tables = [self._theirs.phrases([each[n] if n < len(each) else () for each in spellings]) for n in range(count)]
        names = [each[0] for each in spellings]
        vectors = self._theirs.averaged(tables[0])
        return Terms(
            names,
            tuple(tables),
            self._theirs.phrases(prose, most=_PROSE_WORDS),
            unit(vectors + self._theirs.averaged(tables[1])) if count > 1 else vectors,
            self._bags.vectors([*map(_bag, names, prose)]),
        )


def _flat(groups: Iterable[Iterable[Item]]) -> list[Item]:
    return [item for group in groups for item in group]


def _bag(name: Words, prose: Words) -> Sequence[str]:
    return [stem(word) for word in name + prose]


def _spellings(concept: Concept) -> list[str]:
    labelled = next((term for term in concept.terms if term.label), concept.term)
    # A name such as `P131` or `OBO_0000115` says nothing.
    name = labelled.name if sum(map(str.isdigit, labelled.name)) < 3 or not labelled.label else ""
    stand_ins = [term.name for term in concept.terms if term.stands_for]
    return [each for each in (name, labelled.label, *labelled.synonyms[:2], *stand_ins[:2]) if each] or [labelled.iri]


def _definition(concept: Concept) -> str:
    return next((term.definition for term in concept.terms if term.definition), "")


def _with_initials(spellings: list[Words], short: set[str]) -> list[Words]:
    """The distinct spellings, and one more where a word of the schema may be the initials of some of these words."""
    name = spellings[0]
    runs = [(start, start + size) for size in (4, 3, 2) for start in range(len(name) - size + 1)]
    shortened = [
        (*name[:start], letters + INITIALS, *name[end:])
        for start, end in runs
        if (letters := initials(name[start:end])) in short
    ]
    return list(dict.fromkeys(spellings + shortened[:1]))
