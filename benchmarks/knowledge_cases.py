"""Standards with known answers for benchmarks/knowledge.py, and copies of them whose names mean nothing."""

import os
from pathlib import Path
from random import Random

from knowledge_support import REPOSITORY, SHARED
from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.locations import PACKAGE
from st4rt_annot.mapping.editing import mapping_text, with_prefixes
from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.model import Decision, Link, Mapping, Meaning, route_of
from st4rt_annot.matching.cases import read_case
from st4rt_annot.matching.evaluation import keys_by_name, settings_of
from st4rt_annot.names import XML, XS, XSI, local_of, namespace_of, qualified
from st4rt_annot.schema.reader import read_schema


class Standard(Struct, frozen=True):
    mapping: Mapping
    # By the names of type and member, the right routes; none where it has no counterpart.
    answers: dict[tuple[str, str], set[tuple[str, ...]]]

    def with_samples(self, samples):
        return self.with_settings(samples=tuple(samples))

    def with_settings(self, **changes):
        return replace(self, mapping=replace(self.mapping, settings=replace(self.mapping.settings, **changes)))

    def saved(self, path):
        path.write_text(mapping_text(with_prefixes(replace(self.mapping, path=path), {})), encoding="utf-8")
        return path


def example(path):
    mapping = read_mapping(REPOSITORY / "examples" / path)
    answers = {}
    for name, keys in keys_by_name(read_schema(mapping.settings.schemas, ())).items():
        for decision in (mapping.decisions[key] for key in keys if key in mapping.decisions):
            routes = {decision.route, *map(route_of, decision.parts.values())}
            routes = {*routes, tuple(link.property for link in decision.flatten_links)} - {()}
            if decision.is_users and (routes or not decision.note):
                answers.setdefault(name, set()).update(routes)
    return Standard(mapping, answers)


def case(name):
    """The answers that people gave, as a mapping. Of several right ones, the first is its decision."""
    found = read_case(SHARED / "cases" / name)
    keys, decisions, answers = keys_by_name(read_schema(found.schemas, ())), {}, {}
    for item in found.items:
        answers[item.type, item.member] = {*item.chains, *((target,) for target in item.targets)}
        *links, target = next((chain for chain in item.chains if chain[-1] == item.targets[0]), item.targets[:1])
        decision = Decision("confirmed", meaning=Meaning(target, tuple(map(Link, links))))
        for key in keys.get((item.type, item.member), ()):
            decisions[key] = decision if item.member else Decision("confirmed", rdf_class=target)
    return Standard(Mapping(Path("mapping.yaml"), settings_of(found), decisions), answers)


def halves(standard, folder):
    """The standard with half of its messages, and with the others. A single message is cut in two."""
    samples = standard.mapping.settings.samples
    if len(samples) > 1:
        return standard.with_samples(samples[::2]), standard.with_samples(samples[1::2])
    parts = []
    for half in (0, 1):
        message = etree.parse(samples[0])
        for holder in list(message.iter(etree.Element)):
            for tag in {child.tag for child in holder.iterchildren(etree.Element)}:
                alike = holder.findall(tag)
                middle = len(alike) // 2
                for child in (alike[:middle] if half else alike[middle:]) if middle else ():
                    holder.remove(child)
        message.write(folder / f"half{half}.xml")
        parts.append(standard.with_samples([folder / f"half{half}.xml"]))
    return parts


def masked(standard, folder, everything):
    """Rename the members and drop the documentation. `everything` also renames the types and shuffles the members."""
    settings, random = standard.mapping.settings, Random(0)
    files = [path for path in read_schema(settings.schemas, ()).files if not path.is_relative_to(PACKAGE)]
    documents = {path: etree.parse(path) for path in files}
    ours = [each for each in documents.values() if each.getroot().get("targetNamespace") != XML]

    def masks(prefix, *kinds):
        names = sorted({each.get("name") for xsd in ours for each in xsd.iter(*_xs(*kinds))} - {None})
        return {name: f"{prefix}{number:02}" for number, name in enumerate(random.sample(names, len(names)))}

    members = masks("fld_", "element", "attribute")
    types = masks("t", "complexType", "simpleType") if everything else {}
    for xsd in ours:
        etree.strip_elements(xsd, *_xs("annotation", "key", "keyref", "unique"))
        for each in xsd.iter(etree.Element):
            is_member = each.tag in _xs("element", "attribute")
            _rename(each, ("name", "ref", "substitutionGroup"), members if is_member else {})
            _rename(each, ("name",), types if each.tag in _xs("complexType", "simpleType") else {})
            _rename(each, ("type", "base", "itemType", "memberTypes"), types)
        for group in list(xsd.iter(*_xs("sequence", "choice", "all"))) if everything else ():
            group[:] = random.sample(list(group), len(group))
    top = os.path.commonpath([path.parent for path in files])
    for path, xsd in documents.items():
        (folder / path.relative_to(top)).parent.mkdir(parents=True, exist_ok=True)
        xsd.write(folder / path.relative_to(top))
    samples = [_masked_message(path, folder / f"m{n}.xml", members, types) for n, path in enumerate(settings.samples)]
    named = {each.get("name") for path in files for each in etree.parse(path).iter(*_xs("complexType"))}
    answers = {
        (types.get(owner, owner) if owner in named else members[owner], _label(label, members)): routes
        for (owner, label), routes in standard.answers.items()
    }
    schemas = tuple(folder / path.resolve().relative_to(top) for path in settings.schemas)
    return replace(standard.with_settings(schemas=schemas, samples=tuple(samples), roots=()), answers=answers)


def _xs(*names):
    return [qualified(XS, name) for name in names]


def _label(label, masks):
    return "@" * label.startswith("@") + masks.get(label.lstrip("@"), label.lstrip("@"))


def _rename(element, attributes, masks):
    for attribute in set(attributes) & set(element.attrib):
        names = []
        for prefix, colon, local in (name.rpartition(":") for name in element.get(attribute).split()):
            is_built_in = attribute != "name" and (prefix == "xml" or element.nsmap.get(prefix or None) == XS)
            names.append(prefix + colon + (local if is_built_in else masks.get(local, local)))
        element.set(attribute, " ".join(names))


def _masked_message(path, copy, members, types):
    def renamed(name):
        namespace = namespace_of(name)
        return name if namespace in (XML, XSI) else qualified(namespace, members.get(local_of(name), local_of(name)))

    message = etree.parse(path)
    for element in message.iter(etree.Element):
        element.tag = renamed(element.tag)
        _rename(element, (qualified(XSI, "type"),), types)
        for name in list(element.attrib):
            element.set(renamed(name), element.attrib.pop(name))
    message.write(copy)
    return copy
