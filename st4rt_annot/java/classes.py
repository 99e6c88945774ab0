"""Put together the class of a type, and that of a root element which shares its type."""

from functools import cached_property

from st4rt_annot.java.binding import bind, name_classes
from st4rt_annot.java.content import XmlField, share_out
from st4rt_annot.java.fields import accessors, comment_on, named, xml_form
from st4rt_annot.java.mirrors import mirror_classes
from st4rt_annot.java.records import record
from st4rt_annot.java.text import Terms, array, body, commented, javadoc, literal
from st4rt_annot.mapping.model import route_of
from st4rt_annot.mapping.plan import Plan, Slot

_SEE_ALSO = "@XmlSeeAlso(ObjectFactory.class)\n"  # so that a context made of one class knows subtypes and substitutes


class Classes:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.content = plan, share_out(plan)
        self.names, self.roots = name_classes(plan)
        self._binding, self._properties = bind(plan, self.content, self.names)
        self.mirrored = mirror_classes(plan, self._binding)
        self.main_namespace = plan.schema.main_namespace
        self._terms = Terms(plan)

    def of_type(self, type_id: str) -> str:
        owner, parts = self.plan.schema.types[type_id], self.mirrored.classes[type_id]
        fields = self.content.fields[type_id]
        order = [literal(self._field(field)) for field in fields if field.members[0].kind != "attribute"]
        xml_type = 'name = ""' if owner.anonymous else named(f"{{{owner.namespace}}}{owner.name}", self.main_namespace)
        xml_type += f", propOrder = {array(order)}" if order[1:] else ""
        root = self.roots.of_type.get(type_id)
        documentation = owner.documentation or (self.plan.schema.elements[root].documentation if root else "")
        head = javadoc(documentation) + self._record(type_id)
        head += f"@XmlAccessorType(XmlAccessType.FIELD)\n@XmlType({xml_type})\n{self._root(root)}"
        head += _SEE_ALSO * bool(root or self.plan.schema.children[type_id]) + "".join(parts.annotations.values())
        parent = self.names[owner.base] if owner.base else "XmlNode implements SupportsRdfId"
        implied = self.main_namespace if owner.anonymous or owner.namespace == self.main_namespace else None
        declared: list[str] = []
        methods: list[str] = []
        for field in fields:
            annotations, java_type = xml_form(self.plan.schema, field, self.names, implied)
            name, key = self._field(field), field.members[0].key
            if field.is_shared:
                declared.append(f"{annotations}protected {java_type} {name};\n")
            else:
                own = f"{annotations}{parts.in_place.get(key, '')}protected {java_type} {name};\n"
                declared += self._member(key, [own])
            for member in field.members if field.is_shared else ():
                declared += self._member(member.key, []) if member.owner == type_id else []
            methods.append(accessors(self._properties[field], name, java_type, comment_on(field)))
        placed = {member.key for field in fields for member in field.members}
        for member in owner.members:  # those that lie in a field of the base
            declared += [] if member.key in placed else self._member(member.key, [])
        members = body([*declared, *parts.mirrors.get(type_id, ()), *methods, *parts.rest])
        return f"{head}public {'abstract ' * owner.abstract}class {self.names[type_id]} extends {parent} {members}"

    def of_root(self, root: str) -> str:
        element = self.plan.schema.elements[root]
        type_id = element.type or ""
        head = f'{javadoc(element.documentation)}@XmlType(name = "")\n{self._root(root)}{_SEE_ALSO}'
        head += "".join(self.mirrored.classes[type_id].annotations.values())
        return f"{head}public class {self.roots.subclasses[root]} extends {self.names[type_id]} {{\n}}\n"

    def excerpt(self, key: str) -> str:
        """What the converter reads about one type or member."""
        if key in self.plan.types:
            parts = self.mirrored.classes[key]
            head = f"{parts.annotations['RdfsClass']}class {self.names[key]}\n"
            return "\n".join([head, *parts.mirrors.get(key, ())])
        member = self.plan.schema.members[key]
        parts = self.mirrored.classes[member.owner]
        declared = list(parts.mirrors.get(key, ()))
        if key in parts.in_place:
            item = self.names[member.type] if member.type else "String"
            java_type = f"List<{item}>" if member.repeated else item
            declared.insert(0, f"{parts.in_place[key]}{java_type} {self._binding.held[key].name};\n")
        return self._chains(key) + "\n".join(dict.fromkeys([*parts.meanings.get(key, ()), *declared]))

    def _member(self, key: str, own: list[str]) -> list[str]:
        member = self.plan.schema.members[key]
        declared = [*own, *self.mirrored.classes[member.owner].mirrors.get(key, ())]
        remarks = self._record(key, member.id) + self._chains(key)
        return [remarks + declared[0], *declared[1:]] if declared else [remarks]

    def _chains(self, key: str) -> str:
        """The annotations of a chain may be spread over several classes, so a comment shows it whole."""
        routes = (route_of(meaning) for meaning in self._slots[key].meanings if meaning.links)
        return "".join(f"// {commented(' / '.join(map(self._terms.short, route)))}\n" for route in routes)

    @cached_property
    def _slots(self) -> dict[str, Slot]:
        return {slot.member.key: slot for planned in self.plan.types.values() for slot in planned.slots}

    def _field(self, field: XmlField) -> str:
        member = field.members[0]
        held = self._binding.held[member.key]
        return held.name if member.key in self.mirrored.classes[member.owner].in_place else held.field

    def _record(self, key: str, member_id: str | None = None) -> str:
        decision = self.plan.decisions.get(key)
        text = record(decision, member_id) if decision else ""
        return text and text + "\n"

    def _root(self, root: str | None) -> str:
        return f"@XmlRootElement({named(root, self.main_namespace)})\n" if root else ""
