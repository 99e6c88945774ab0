"""Declare the fields that only the converter uses, and the classes of their link nodes and entries."""

from st4rt_annot.java.model import Binding
from st4rt_annot.java.names import RESERVED_FIELDS, Names, capitalized, class_name, field_name
from st4rt_annot.java.spots import Form, Spot
from st4rt_annot.java.text import Terms, array, body, literal
from st4rt_annot.mapping.model import Link
from st4rt_annot.mapping.plan import ENTRY, VALUE
from st4rt_annot.names import RDFS, split_iri


class Declarations:
    """What one class gains. Its link classes are nested in it side by side."""

    def __init__(self, terms: Terms, binding: Binding, names: Names, class_names: Names) -> None:
        self._terms, self._binding, self._names, self._class_names = terms, binding, names, class_names
        self.fields: dict[str, list[str]] = {}  # by the key beside which they stand
        self.getters: list[str] = []
        self.classes: list[str] = []

    def node_class(self, type_id: str | None) -> str:
        return self._binding.classes[type_id] if type_id else "XmlNode"

    def fresh(self, wish: str) -> str:
        return self._names.fresh(field_name(wish), field_name(wish + " rdf"))

    def field(self, key: str, name: str, java_type: str, annotation: str) -> str:
        self.fields.setdefault(key, []).append(f"@XmlTransient\n{annotation}protected {java_type} {name};\n")
        self.getters.append(_getter(name, java_type, name))
        return name

    def statement(self, name: str, form: Form | None = None, links: tuple[Link, ...] = ()) -> str:
        quoted = self._terms.quoted
        elements = f"propertyName = {quoted(name)}"
        if form and form.datatype:
            elements += f", datatype = {quoted(form.datatype)}"
        elif form and form.language:
            elements += f", language = {literal(form.language)}"
        if links:
            elements += f", links = {array([self._link(link) for link in links])}"
        return f"@RdfProperty({elements})\n"

    def spot_statement(self, spot: Spot, form: Form) -> str:
        name = spot.claims[0].meaning.property if spot.links else spot.property
        return self.statement(name, form, spot.links)

    def spot(self, spot: Spot) -> None:
        for form, mirror in spot.mirrors.items():
            java_type = self._item_class(spot, form)
            java_type = f"List<{java_type}>" if spot.is_list(form) else java_type
            name, statement = self.fresh(mirror.wish), self.spot_statement(spot, form)
            if spot.is_lowered(form):
                mirror.name = self.field(mirror.key, name, java_type, statement)
            else:  # on a getter that has no field of its name, the annotation lifts but does not lower
                mirror.name = self._names.fresh(name + "Lifted")
                getter = statement + _getter(name, java_type, mirror.name)
                lifted = f"@XmlTransient\nprotected {java_type} {mirror.name};\n\n{getter}"
                self.fields.setdefault(mirror.key, []).append(lifted)
            mirror.declaration = self.fields[mirror.key][-1]

    def entry_class(self, name: str, type_id: str | None) -> str:
        own, held = self._class_names.fresh(class_name(name) + "Entry"), self.node_class(type_id)
        parts = [f"{self.statement(VALUE)}protected {held} value;\n", _getter("value", held, "value")]
        self.classes.append(f"@RdfsClass({literal(ENTRY)})\npublic static class {own} extends Entry {body(parts)}")
        return own

    def _item_class(self, spot: Spot, form: Form) -> str:
        if form.kind == "link":
            return self._link_class(spot)
        return {"text": "String", "iri": "URI"}.get(form.kind) or self.node_class(form.type)

    def _link_class(self, spot: Spot) -> str:
        rdf_class = next(iter(spot.link_classes)) if len(spot.link_classes) == 1 else None
        name = self._class_names.fresh(class_name(split_iri(spot.property)[1]) + "Node")
        inner = Declarations(self._terms, self._binding, Names(RESERVED_FIELDS), self._class_names)
        for below in spot.below.values():
            inner.spot(below)
        fields = [field.removeprefix("@XmlTransient\n") for fields in inner.fields.values() for field in fields]
        head = f"@RdfsClass({self._terms.quoted(rdf_class or RDFS + 'Resource')})\npublic static class {name}"
        self.classes += [f"{head} extends Resource {body([*fields, ''.join(inner.getters)])}", *inner.classes]
        return name

    def _link(self, link: Link) -> str:
        typed = f", rdfType = {self._terms.quoted(link.rdf_class)}" if link.rdf_class else ""
        return f"@Link(propertyName = {self._terms.quoted(link.property)}{typed})"


def _getter(name: str, java_type: str, field: str) -> str:
    return f"public {java_type} get{capitalized(name)}() {{ return {field}; }}\n"
