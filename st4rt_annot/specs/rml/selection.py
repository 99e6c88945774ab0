"""XPath that finds the elements of a type.

An RML engine knows no schema, and a list of routes would be endless. So elements are found by name, anywhere in the
message. Only where one name has several types is the parent asked as well, and then its parent, as far as it takes.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate

from st4rt_annot.names import local_of
from st4rt_annot.specs.rml import xpath
from st4rt_annot.specs.rml.places import Holders, Place, Places

MAX_ANCESTORS = 6  # that are asked to tell namesakes apart
MAX_GUARDS = 3_000_000  # characters that the types' iterators spend, together, on staying out of open content

_ANY_NAME = "*"
_BEFORE_LAST_WORD = re.compile(r".*(?=[A-Z])")

# Places, each with a predicate on the xsi:type that an element there must have. It is empty if any will do.
_Choice = dict[Place, str]
_Parents = frozenset[str | None]  # None is the top of the message


class Selector:
    def __init__(self, places: Places) -> None:
        self._places, self._schema = places, places.plan.schema
        self._parent_test = cache(self._find_parent_test)
        self._namesakes, self._families = cache(self._find_namesakes), cache(self._find_families)
        self.confused: set[Place] = set()  # where elements cannot be told from their namesakes
        self._names_inside = cache(self._find_names_inside)
        self._ignored = self._ignored_content()
        self.unguarded: set[Place] = set()  # with open content that the iterators do not stay out of
        self._open = self._affordable(self._open_content())

    def instances(self, holders: Holders) -> str | None:
        """An iterator over the elements that have one of these holders; None if there can be none."""
        return self._iterator(self._choice(holders))

    def elements(self, places: Iterable[Place]) -> str | None:
        return self._iterator(dict.fromkeys(places, ""))

    def is_of(self, holders: Holders, among: Holders) -> str:
        """A test of whether the context element, which has one of the holders `among`, has one of `holders`."""
        return self._test(self._choice(holders, among), among)

    def _iterator(self, choice: _Choice) -> str | None:
        steps = [f"//{step}" for step in self._steps(choice, None, 0)]
        if not steps:
            return None
        names = {place.element.name for place in choice}
        barriers = [test for test, inside in self._ignored if not names.isdisjoint(inside)]
        barriers += self._open
        return xpath.sequence(steps) + (f"[not({xpath.either(barriers)})]" if barriers else "")

    def _ignored_content(self) -> list[tuple[str, set[str]]]:
        """Tests for being inside ignored elements, each with the names that can occur there."""
        by_type: dict[str, _Choice] = defaultdict(dict)
        for place in self._places.all:
            if place.is_ignored and place.element.type:
                by_type[place.element.type][place] = ""
        return [(f"ancestor::*[{self._test(at)}]", self._names_inside(type_id)) for type_id, at in by_type.items()]

    def _find_names_inside(self, type_id: str) -> set[str]:
        """With _ANY_NAME among them if there is open content."""
        names: set[str] = set()
        pending, seen = [type_id], {type_id}
        while pending:
            for relative in self._places.relatives(pending.pop()):
                for member in self._schema.types[relative].members:
                    if member.kind == "wildcard" or not (member.type or member.simple or member.substitutes):
                        names.add(_ANY_NAME)
                    for element in self._schema.alternatives(member):
                        names.add(element.name)
                        if element.type and element.type not in seen:
                            seen.add(element.type)
                            pending.append(element.type)
        return names

    def _affordable(self, guards: Iterable[tuple[str, _Choice]]) -> list[str]:
        """Every iterator has to repeat them, so those that do the most for their length are taken first."""
        taken, left = [], MAX_GUARDS // max(len(self._places.slots), 1)
        for test, choice in sorted(guards, key=lambda guard: len(guard[0]) / len(guard[1])):
            if len(test) <= left:
                taken.append(test)
                left -= len(test)
            else:
                self.unguarded |= choice.keys()
        return taken

    def _open_content(self) -> Iterator[tuple[str, _Choice]]:
        """Tests for being inside what is lifted as markup, where names mean nothing, and the places that they guard."""
        places = self._places
        opaque = {place: "" for place in places.all if not (place.element.type or place.element.simple)}
        for place in places.all:
            if place.is_ignored and place.element.type and _ANY_NAME in self._names_inside(place.element.type):
                opaque[place] = ""
        for holder, slots in places.slots.items():
            if any(slot.member.kind == "wildcard" for slot in slots):
                choice = self._choice(places.family(holder))
                if not (names := places.declared(holder, "element")):
                    opaque |= choice
                elif choice:
                    undeclared = f"ancestor-or-self::*[not({xpath.is_named(names)})]"
                    yield f"{undeclared}/parent::*[{self._test(choice)}]", choice
        by_last_word: dict[str, _Choice] = defaultdict(dict)
        for place, condition in opaque.items():
            by_last_word[_BEFORE_LAST_WORD.sub("", local_of(place.element.name))][place] = condition
        for word, choice in by_last_word.items():
            yield f"ancestor::*[{min(self._test(choice), self._test_by_ending(word, choice), key=len)}]", choice

    def _test_by_ending(self, ending: str, choice: _Choice) -> str:
        """DATEX II has hundreds of open elements, but nearly all names that end in Extension are among them."""
        alike = (places for name, places in self._places.by_name.items() if name.endswith(ending))
        parents = (place for places in alike for place in places if not place.element.simple)
        others = dict.fromkeys(place.element.name for place in parents if choice.get(place) != "")
        tests = [f"ends-with(local-name(), {xpath.string(ending)}) and not({xpath.is_named(others)})"]
        if rest := {place: condition for place, condition in choice.items() if place.element.name in others}:
            tests.append(self._test(rest))
        return xpath.either(tests)

    def _choice(self, holders: Holders, among: Holders | None = None) -> _Choice:
        """Where elements with these holders stand. What is not `among` the given ones need not be kept out."""
        choice: _Choice = {}
        for declared in self._with_ancestors(holders):
            if places := self._places.by_holder.get(declared):
                family = self._places.family(declared)
                possible = family if among is None else family & among
                is_wanted = declared in holders
                if exceptions := self._nameable(possible - holders if is_wanted else possible & holders):
                    test = f"{xpath.TYPE_QNAME} = {xpath.sequence(map(xpath.qname, exceptions))}"
                    choice |= dict.fromkeys(places, f"[not({test})]" if is_wanted else f"[{test}]")
                elif is_wanted:
                    choice |= dict.fromkeys(places, "")
        return choice

    def _with_ancestors(self, holders: Holders) -> list[str]:
        found: set[str] = set()
        for start in holders:
            holder: str | None = start
            while holder and holder not in found:
                found.add(holder)
                holder = self._places.base(holder)
        return sorted(found)

    def _nameable(self, type_ids: Holders) -> list[str]:
        """Those that an xsi:type can name."""
        types = self._schema.types
        return sorted(type_id for type_id in type_ids if not (types[type_id].anonymous or types[type_id].abstract))

    def _test(self, choice: _Choice, among: Holders | None = None, depth: int = 0) -> str:
        return xpath.either(f"self::{step}" for step in self._steps(choice, among, depth))

    def _steps(self, choice: _Choice, among: Holders | None, depth: int) -> Iterator[str]:
        groups: dict[tuple[str, str], set[Place]] = defaultdict(set)
        for place, condition in choice.items():
            groups[place.element.name, condition + self._places.twins.get(place.key, "")].add(place)
        for (name, condition), places in groups.items():
            count, all_parents = self._namesakes(name, among)
            parents = frozenset(place.parent for place in places)
            test = self._parent_test(parents, all_parents, depth) if count > len(places) else ""
            if test is None:
                self.confused |= places
            else:
                yield xpath.name(name) + condition + test

    def _find_namesakes(self, name: str, among: Holders | None) -> tuple[int, _Parents]:
        """How many places have this name and can have one of these holders, and their parents."""
        places = [place for place in self._places.by_name[name] if among is None or self._can_have(place, among)]
        return len(places), frozenset(place.parent for place in places)

    def _can_have(self, place: Place, holders: Holders) -> bool:
        return place.holder is not None and not self._places.family(place.holder).isdisjoint(holders)

    def _find_parent_test(self, parents: _Parents, all_parents: _Parents, depth: int) -> str | None:
        """A predicate that holds below `parents` and fails below the others, in the shorter of its two forms."""
        if depth == MAX_ANCESTORS:
            return None
        wanted, among = self._families(parents), self._families(all_parents)
        has_rival_at_top = None in all_parents and None not in parents
        if not wanted:
            return "[not(parent::*)]"
        if wanted == among:
            return "[parent::*]" if has_rival_at_top else ""
        good = self._choice(wanted, among)
        # A common name stands all over the schema, so listing the others for each of its places takes quadratic time.
        others = accumulate(len(self._places.by_holder.get(holder, ())) for holder in among if holder not in wanted)
        if any(count >= len(good) for count in others) or len(good) <= len(bad := self._choice(among - wanted, among)):
            test = self._test(good, among, depth + 1)
            return f"[not(parent::*[not({test})])]" if None in parents else f"[parent::*[{test}]]"
        test = self._test(bad, among, depth + 1)
        return f"[parent::*[not({test})]]" if has_rival_at_top else f"[not(parent::*[{test}])]"

    def _find_families(self, parents: _Parents) -> Holders:
        return frozenset[str]().union(*(self._places.family(parent) for parent in parents if parent))
