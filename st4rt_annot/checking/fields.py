"""Check single fields for what the converter loses, corrupts or refuses."""

from collections.abc import Iterator

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.sources.beans import Bean, getter_for
from st4rt_annot.sources.converter import Converter, is_skipped, statement_of
from st4rt_annot.sources.model import Annotation

_AS_TEXT = "Annotate accessors that give the value as a String, with a datatype, and skip the field itself."
_SKIP = 'Skip it both ways: add JPA\'s @Transient and @RdfProperty(propertyName = "st4rt:ignore").'
_NOT_LIFTED = ("Duration", "byte[]", "QName", "Element")
_NOT_LOWERED = ("time", "duration", "gYear")


def check_fields(converter: Converter) -> Iterator[Finding]:
    for source in converter.classes:
        is_annotated = source.annotation("RdfsClass") or any(map(statement_of, converter.own_beans(source)))
        names = {held.bean.name: held.names for held in converter.jaxb.properties(source)}
        for bean in converter.own_beans(source):
            faults: list[Fault] = []
            if statement := statement_of(bean):
                faults += _annotated(converter, bean, statement)
                if len(names.get(bean.name, ())) > 1 and not converter.contents(bean):
                    cause = f"holds {len(names[bean.name])} members, which all get one meaning and lose their names"
                    faults.append(
                        Fault("catch-all", cause, "Annotate a getter and a setter for each, and skip the list.")
                    )
            elif is_annotated and bean.name in names and not converter.is_ours(source, source.annotation("RdfsClass")):
                faults += _unannotated(converter, bean)
            for fault in faults:
                yield Fault(fault.rule, f"{bean.label} {fault.cause}", fault.cure).at(source.path, bean.line)


def _hidden(bean: Bean) -> Fault:
    getter = getter_for(bean.name)
    cure = f"Add a public {getter}() that returns it." if getter else "Start its name with a small letter."
    return Fault("hidden-field", "has no getter of exactly its name, so the converter drops it", cure)


def _annotated(converter: Converter, bean: Bean, statement: Annotation) -> Iterator[Fault]:
    if not converter.sees(bean):
        yield _hidden(bean)
    is_ours = converter.is_ours(bean.owner, statement)
    if not is_ours and not any(part and part.annotation("RdfProperty") for part in (bean.field, bean.setter)):
        yield Fault("never-lowered", "is annotated on its getter alone", "Annotate the setter too, or the field.")
    held = converter.held(bean)
    if statement.text("value"):
        yield from _marker(converter, bean, statement)
        return
    if statement.flag("isList"):
        cause = "has isList, and comes back as one empty item, or throws, when it is lowered"
        yield Fault("rdf-list", cause, "Remove isList. To keep the order, let st4rt-annot annotate the field.")
    elif bean.type.is_list and not is_ours:
        cure = "If their order matters, let st4rt-annot annotate the field: it states their positions."
        yield Fault("lost-order", "comes back in any order, and without repeated values", cure)
    if held and held.kind == "enum" and bean.type.is_list:
        yield Fault("unsupported-type", "is a list of enums, which lowering throws on", _AS_TEXT)
    elif held and held.kind == "class" and statement.text("datatype"):
        yield Fault(
            "unsupported-type", "is an object with a datatype, which gives a junk literal", "Remove the datatype."
        )
    elif not held:
        yield from _value_type(converter, bean, statement.text("datatype").replace("#", ":").rpartition(":")[2])


def _value_type(converter: Converter, bean: Bean, datatype: str) -> Iterator[Fault]:
    java = bean.type.item.simple
    if java == "JAXBElement":
        cure = "Annotate a getter and a setter that unwrap the value, and skip the field itself."
        yield Fault("unsupported-type", "is a JAXBElement, which lifting throws on", cure)
    elif java == "BigDecimal":
        yield Fault("lossy-literal", "is lowered through a float: 12.10 returns as 12.100000381469727", _AS_TEXT)
    elif java == "XMLGregorianCalendar" and not datatype:
        cure = 'Add datatype = "xsd:dateTime" or "xsd:date". For a time, annotate accessors that give a String.'
        yield Fault("lossy-literal", "loses its time zone and fractions of a second on lifting", cure)
    elif java in _NOT_LIFTED or (java in ("Byte", "byte") and not datatype):
        yield Fault("unsupported-type", f"is a {java}, which the converter throws on", _AS_TEXT)
    elif java != "String" and datatype in _NOT_LOWERED:
        yield Fault("unsupported-type", f"is no String, so lowering throws on its xsd:{datatype}", _AS_TEXT)
    elif java in ("Long", "long") and datatype == "integer":
        yield Fault("unsupported-type", "throws on lowering an xsd:integer above 32 bits", "Remove the datatype.")
    elif java == "Object" and not (converter.contents(bean) or bean.annotation("XmlIDREF")) and bean.field:
        yield Fault("unsupported-type", "is an Object, into which no literal can be lowered", _AS_TEXT)


def _marker(converter: Converter, bean: Bean, statement: Annotation) -> Iterator[Fault]:
    branch = converter.held(bean)
    if not branch or branch.kind != "class":
        cure = "Remove `value`. For a constant, annotate an @XmlTransient field that has an initial value."
        yield Fault("bad-marker", "has a marker but is no object, so lowering throws", cure)
    elif branch.qualified not in converter.carriers:
        cure = f"Annotate a field of {branch.name} that always has a value."
        yield Fault("bad-marker", "has a marker on a branch without data, so lowering throws", cure)
    elif branch.annotation("RdfsClass") and statement.nested("links"):
        cure = f"Remove @RdfsClass from {branch.name}."
        yield Fault("bad-marker", "is written on its parent but read from its link, and comes back empty", cure)


def _unannotated(converter: Converter, bean: Bean) -> Iterator[Fault]:
    contents = converter.contents(bean)
    carries = any(content.qualified in converter.carriers for content in contents)
    if bean.annotation("Query") or bean.name in converter.query_fields(bean.owner):
        return
    if bean.annotation("RdfProperty"):
        if contents and not is_skipped(bean) and not all(content.annotation("RdfsClass") for content in contents):
            yield Fault(
                "not-a-node", "is lifted under st4rt:ignore like any property, and throws", "Add JPA's @Transient."
            )
    elif is_skipped(bean):
        return
    elif carries and not converter.sees(bean):
        yield _hidden(bean)
    elif bean.type.is_list and converter.sees(bean):
        cause = "is a list without @RdfProperty: it throws when it is empty, and lowers to one item at most"
        yield Fault("bad-flattening", cause, f"Give it a property. Or: {_SKIP}")
    elif not carries:
        yield Fault("dropped-field", "has no @RdfProperty, so its value is lost", f"Give it a property. Or: {_SKIP}")
