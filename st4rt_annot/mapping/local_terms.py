"""Names in the mapping's own namespace. They come from keys alone, so they stay the same when decisions change."""

import re

from st4rt_annot.mapping.keys import short_key
from st4rt_annot.mapping.model import Mapping
from st4rt_annot.names import local_of
from st4rt_annot.schema.model import Member, Schema

_BRACKET = re.compile(r"~?\(")
_UNSAFE = re.compile(r"[^\w.-]")


class LocalTerms:
    """Classes read `Segment`, `common.Price` or `Segment-Stop`; properties `Segment.Origin` or `Segment.at.Id`."""

    def __init__(self, schema: Schema, mapping: Mapping) -> None:
        self._taken: set[str] = set()
        self._properties: dict[tuple[str, str], str] = {}
        xml_prefixes = mapping.xml_prefixes | {
            prefix: namespace for namespace, prefix in schema.prefixes.items() if prefix not in mapping.xml_prefixes
        }
        self.classes: dict[str, str] = {}
        for anonymous, type_id in sorted((owner.anonymous, owner.id) for owner in schema.types.values()):
            prefix, colon, name = short_key(type_id, xml_prefixes).rpartition(":")
            name = _BRACKET.sub("-", name.removeprefix("(")) if anonymous else name
            self.classes[type_id] = self._fresh(
                mapping.settings.namespace + _UNSAFE.sub("", prefix + "." * len(colon) + name)
            )

    def property(self, holder: str, member: Member) -> str:
        """The property of a member of the class, or of the flattened element, that has the IRI `holder`."""
        if (holder, member.key) not in self._properties:
            name = local_of(member.name) or member.id.removesuffix("()")
            self._properties[holder, member.key] = self._fresh(f"{holder}.{'at.' * (member.kind == 'attribute')}{name}")
        return self._properties[holder, member.key]

    def _fresh(self, wanted: str) -> str:
        iri, number = wanted, 1
        while iri in self._taken:
            iri = f"{wanted}_{(number := number + 1)}"
        self._taken.add(iri)
        return iri
