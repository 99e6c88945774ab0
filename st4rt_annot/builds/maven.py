"""Add the hook to a pom.xml. Whatever the file has keeps its bytes, and plugins that it declares are reused."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from lxml import etree
from msgspec import Struct, field

from st4rt_annot.builds.hook import Hook, has_jaxb
from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.names import local_of
from st4rt_annot.sources.edits import Insertion, indent_at, insert, lines_before
from st4rt_annot.templating import template
from st4rt_annot.xmlfile import parse_xml_bytes

_GENERATION = "st4rt-annot-generate"  # the id of an execution, which shows that the hook is there
_IDENTIFIED_BY = {"plugin": "artifactId", "dependency": "artifactId", "execution": "id"}
_BY_HAND = "Run `st4rt-annot init maven` in an empty folder, and copy the plugins from the pom.xml that it writes."


class _Span(Struct):
    """Where an element stands in the file. lxml knows lines only."""

    start: int
    end: int = 0  # the offset of its end tag, or the one after `/>`
    children: list["_Span"] = field(default_factory=list)


def hook_into_maven(project: Path, hook: Hook) -> dict[Path, bytes]:
    """The new content of each file that has to change."""
    path = project / "pom.xml"
    artifact = re.sub(r"[^a-z0-9]+", "-", project.resolve().name.lower()).strip("-") or "converter"
    content = path.read_bytes() if path.exists() else template("builds/pom.xml.jinja").render(name=artifact).encode()
    pom = parse_xml_bytes(content, path)
    if local_of(str(pom.tag)) != "project" or not len(pom):
        raise InputError("is not a Maven project", cure="Mend it, or move it away to get a new one.", file=path)
    if _GENERATION in (text.strip() for text in pom.xpath("//*[local-name() = 'id']/text()")):
        return {}
    if pom.findtext("{*}packaging", "").strip() == "pom":
        cure = "Name the module that is to hold the classes with --project."
        raise InputError("only gathers modules, and compiles no Java", cure=cure, file=path)

    wanted = etree.fromstring(template("builds/hook.xml.jinja").render(hook=hook, jaxb=_needs_jaxb(pom, hook)))
    root = _spans(content, path)
    unit = indent_at(content, root.children[0].start) or "  "
    return {path: insert(content, _merge(wanted, pom, root, content, unit, 1))}


def _needs_jaxb(pom: etree._Element, hook: Hook) -> bool:
    if has_jaxb(" ".join(text for node in pom.iterfind("{*}dependencies") for text in node.itertext())):
        return False
    if pom.find("{*}parent") is not None:  # a version of ours would override the parent's
        log.warning(f"Unless the parent brings JAXB, add org.glassfish.jaxb:jaxb-runtime:{hook.jaxb_version}.")
        return False
    return True


def _spans(content: bytes, path: Path) -> _Span:
    parser = expat.ParserCreate()
    open_spans = [_Span(0)]

    def start(_name: str, _attributes: object) -> None:
        open_spans[-1].children.append(span := _Span(parser.CurrentByteIndex))
        open_spans.append(span)

    def end(_name: str) -> None:
        open_spans.pop().end = parser.CurrentByteIndex

    parser.StartElementHandler, parser.EndElementHandler = start, end
    if b"\0" in content:
        raise InputError("is saved as UTF-16", cure=f"Save it as UTF-8. Or: {_BY_HAND}", file=path)
    try:
        parser.Parse(content, True)
    except (ValueError, LookupError, expat.ExpatError) as error:
        raise InputError(f"cannot be edited safely: {error}", cure=_BY_HAND, file=path) from None
    return open_spans[0].children[0]


def _merge(
    wanted: etree._Element, present: etree._Element, span: _Span, content: bytes, unit: str, depth: int
) -> Iterator[Insertion]:
    """Add the children of `wanted` that `present` lacks, and go into those that it has."""
    known = {_identity(child): (child, place) for child, place in zip(present, span.children, strict=True)}
    missing = ""
    for child in wanted:
        if _identity(child) not in known:
            missing += _written(child, unit, depth)
        elif len(child):
            yield from _merge(child, *known[_identity(child)], content, unit, depth + 1)
    if not missing:
        return
    if span.children or content[span.end - 2 : span.end] != b"/>":
        yield lines_before(content, span.end, missing)
    else:  # `<plugins/>` becomes `<plugins>...</plugins>`
        yield Insertion(span.end - 2, f">\n{missing}{unit * (depth - 1)}<")
        yield Insertion(span.end - 1, local_of(str(present.tag)))


def _identity(element: etree._Element) -> tuple[str, str]:
    name = local_of(str(element.tag))
    return name, element.findtext("{*}" + _IDENTIFIED_BY[name], "").strip() if name in _IDENTIFIED_BY else ""


def _written(element: etree._Element, unit: str, depth: int) -> str:
    etree.indent(element, unit, level=depth)
    return unit * depth + etree.tostring(element, with_tail=False).decode() + "\n"
