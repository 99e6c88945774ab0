"""What the names of a schema say, once its own conventions are set aside."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from st4rt_annot.matching.shapes import Shapes, is_negated
from st4rt_annot.names import local_of
from st4rt_annot.schema.model import Member
from st4rt_annot.words.lexicon import Abbreviations, Lexicon, Words, initials, meaningful
from st4rt_annot.words.split import singulars, split_name

_REFERRING = ("reference", "identifier", "list")
_IMPLIED = 0.2  # what is left of a word's weight where its place implies it
_USES = 8
_SECTION = re.compile("[A-Z]{2,3}_.*[a-z]")
# Endings that only repeat the kind of value, as in `IssueDate`.
_DATATYPE_WORDS = {
    "time": ("date", "time"),
    "number": ("numeric", "amount", "value", "quantity", "measure"),
    "text": ("text", "string"),
}

Muted = dict[str, float]


def own_abbreviations(shapes: Shapes) -> Abbreviations:
    """Initials of a type's name that its members repeat, as `SOL` in `SectionOfLine/SOLLength`."""
    found: Abbreviations = {}
    for owner in shapes.types:
        words = singulars(owner.name)
        starts = [next(iter(split_name(member.label)), "") for member in owner.members]
        short = initials(words)
        if len(words) > 1 and sum(start.startswith(short) and len(start) < len(short) + 4 for start in starts) > 2:
            found[short,] = words
    return found


class Naming:
    def __init__(self, shapes: Shapes, lexicon: Lexicon) -> None:
        self._shapes, self._lexicon = shapes, lexicon
        self._suffixes = self._type_suffixes()
        self.types = {
            each.id: self.words(each.name) if each.anonymous else self.stripped(each.name) for each in shapes.types
        }
        members = [member for declared in shapes.members.values() for member in declared]
        self.members = {member.key: self._member_words(member) for member in members}
        self.used_as = {type_id: self._used_as(type_id) for type_id in self.types}
        self.referents = self._referents(members)
        self._prefixes = {
            type_id: Counter(words[0] for member in declared if len(words := self.members[member.key]) > 1)
            for type_id, declared in shapes.members.items()
        }
        self._sectioned = {
            type_id
            for type_id, declared in shapes.members.items()
            if 2 * sum(bool(_SECTION.match(member.label)) for member in declared) > len(declared)
        }

    def words(self, name: str) -> Words:
        return meaningful(self._lexicon.words(name))

    def stripped(self, type_name: str) -> Words:
        """Without an ending that says how the schema is written, such as `Type` or `VersionStructure`."""
        words = self.words(type_name)
        return next((words[:cut] for cut in range(1, len(words)) if words[cut:] in self._suffixes), words)

    def context(self, type_id: str) -> Words:
        """The words that a member of this type can leave unsaid."""
        return tuple(dict.fromkeys(self.types[type_id] + self.used_as[type_id]))

    def route_words(self, key: str) -> Words:
        """The words of a member, and of the elements that hold its type."""
        return self.members[key] + self.used_as[self._shapes.schema.members[key].owner]

    def identifies(self, member: Member) -> bool:
        """Whether it is named like `BrandId`: the value may be a code, or name a thing that the schema lacks."""
        words = self.members[member.key]
        return words[-1:] in (("identifier",), ("code",)) and not set(words[:-1]) <= set(self.types[member.owner])

    def muted_in_type(self, type_id: str) -> Muted:
        """A type that is named after the only one that holds it, as `TrackTunnel` in `Track`, is not that one."""
        owners = {member.owner for member in self._shapes.uses[type_id]}
        if len(owners) != 1:
            return {}
        return dict.fromkeys(set(self.types[owners.pop()]) - set(self.types[type_id][-1:]), _IMPLIED)

    def muted_in_member(self, member: Member) -> Muted:
        words, kind = self.members[member.key], self._shapes.values[member.key].kind
        muted = {}
        is_shared = len(words) > 1 and len(words[0]) <= 3 and self._prefixes[member.owner][words[0]] > 1
        if is_shared or (member.owner in self._sectioned and _SECTION.match(member.label) and len(words[0]) <= 3):
            muted[words[0]] = 0.02  # a section code, such as `IPP_`
        if member.key in self.referents or kind == "reference":
            muted |= dict.fromkeys(_REFERRING, _IMPLIED)
        if kind == "boolean":
            muted |= dict.fromkeys(("indicator", "flag"), _IMPLIED)
        if len(words) > 1 and words[-1] in _DATATYPE_WORDS.get(kind, ()):
            muted[words[-1]] = 0.5
        if kind == "option":
            own = self.words(member.label)
            return dict.fromkeys(own[self._prefixes[member.owner][own[0]] > 1 :], _IMPLIED) if own else {}
        if self.identifies(member):
            muted.setdefault(words[-1], 0.5)
        if kind == "code":
            muted["code"] = 0.4
        return muted | dict.fromkeys(self.types[member.owner], _IMPLIED)

    def _type_suffixes(self) -> set[Words]:
        """What the names of types add to those of their elements, where several types do the same."""
        schema = self._shapes.schema
        elements: Iterable[tuple[str, str | None]] = [
            *((member.label, member.type) for member in schema.members.values()),
            *((local_of(name), element.type) for name, element in schema.elements.items()),
            *((each.name, each.base) for each in self._shapes.types if each.anonymous),
        ]
        types_with = defaultdict(set)
        for name, type_id in elements:
            if type_id:
                short, long = self.words(name), self.words(schema.types[type_id].name)
                if short and len(long) > len(short) and long[: len(short)] == short:
                    types_with[long[len(short) :]].add(type_id)
        named = [self.words(each.name) for each in self._shapes.types if not each.anonymous]
        endings = Counter(words[-1:] for words in named if len(words) > 1)
        common = {ending for ending, count in endings.items() if count > max(2, len(named) / 3)}
        return common | {suffix for suffix, types in types_with.items() if len(types) >= max(3, len(named) / 100)}

    def _member_words(self, member: Member) -> Words:
        if member.kind == "text":
            return (*self.types[member.owner], "value")
        words = self.words(member.label)
        if self._shapes.values[member.key].kind == "option":
            return tuple(dict.fromkeys(words[:1] + self._route(member.owner) + words))
        is_flag = self._shapes.values[member.key].kind == "flag"
        return words[1:] or words if is_flag and is_negated(member) else words

    def _route(self, type_id: str) -> Words:
        """The names of the last elements on the way to a type. They say what a choice of empty elements is about."""
        words: Words = ()
        for _ in range(2):
            for use in self._shapes.uses[type_id][:1]:
                words, type_id = self.words(use.label) + words, use.owner
        return tuple(word for word in words if len(word) > 1)

    def _used_as(self, type_id: str) -> Words:
        """The words that most elements of this type have in their names."""
        names = [self.members[member.key] for member in self._shapes.uses[type_id] if member.type == type_id][:_USES]
        words = dict.fromkeys(word for name in names for word in name)
        return tuple(word for word in words if 2 * sum(word in name for name in names) > len(names))

    def _referents(self, members: list[Member]) -> dict[str, str]:
        """For a member such as `LineRef` or `trip_id`, the type that it names."""
        things = {words: type_id for type_id, words in self.types.items() if not self._shapes.is_value(type_id)}
        referents = {}
        for member in members:
            words, kind = self.members[member.key], self._shapes.values[member.key].kind
            named = tuple(word for word in words if word not in _REFERRING)
            if kind in ("reference", "text", "number") and (named != words or kind == "reference"):
                endings = [named[start:] for start in range(len(named) if kind == "reference" else 1)]
                ending = next((ending for ending in endings if ending in things), None)
                own = self.types[member.owner]
                if ending and (kind == "reference" or ending != own[-len(ending) :]):
                    referents[member.key] = things[ending]
        return referents
