"""Read the declarations of one Java file with tree-sitter. Method bodies are not parsed further."""

import codecs
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from st4rt_annot.errors import InputError
from st4rt_annot.sources.model import OBJECT, Annotation, Field, JavaClass, JavaFile, Method, Name, Sum, TypeName, Value
from st4rt_annot.textfile import read_limited

MAX_FILE_BYTES = 32_000_000
MAX_NESTING = 100

_TYPES = {f"{kind}_declaration": kind for kind in ("class", "interface", "enum", "record", "annotation_type")}
_COMMENTS = ("line_comment", "block_comment")
_ANNOTATIONS = ("annotation", "marker_annotation")

# Beyond ASCII, Java has only letters of names, comments and literals. The parser sees each such byte as `_`, so that
# the offsets hold in any encoding that extends ASCII.
_TO_ASCII = bytes(range(128)) + b"_" * 128
_ESCAPED_LETTER = re.compile(rb"\\(?=u+(?!00[0-7])[0-9a-fA-F]{4})")
_UNICODE_ESCAPE = re.compile(r"(\\\\)|\\u+([0-9a-fA-F]{4})")
_STRING_ESCAPE = re.compile(r"\\(?:([0-3][0-7]{2}|[0-7]{1,2})|(.))", re.DOTALL)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " ", "\n": ""}


@cache
def _language() -> Language:
    return Language(tree_sitter_java.language())


def read_java_bytes(path: Path) -> bytes:
    return read_limited(path, MAX_FILE_BYTES, "Move it out of the folder of sources, or split it.")


def parse_java(path: Path, content: bytes) -> JavaFile:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("is saved as UTF-16", cure="Save it as UTF-8.", file=path)
    masked = b"   " + content[3:] if content.startswith(codecs.BOM_UTF8) else content
    # The grammar ends a line comment at a line feed only, and Java also at a carriage return.
    masked = re.sub(rb"\r(?!\n)", b"\n", _ESCAPED_LETTER.sub(b"_", masked)).translate(_TO_ASCII)
    root = Parser(_language()).parse(masked).root_node
    if root.has_error:
        cure = "Mend the syntax there, so that javac compiles the file."
        raise InputError("cannot be read as Java", cure=cure, file=path, line=_line(_first_error(root)))
    return _Reader(path, content).file(root)


def _first_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return node


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type not in _COMMENTS] if node else []


def _part(node: Node, field: str) -> Node:
    child = node.child_by_field_name(field)
    assert child, f"the grammar gives every {node.type} a {field}"
    return child


class _Reader:
    def __init__(self, path: Path, content: bytes) -> None:
        self.path, self.content = path, content
        self.package = ""
        self.remarks: dict[int, tuple[str, ...]] = {}  # by the offset of the declaration that follows them

    def file(self, root: Node) -> JavaFile:
        annotations: list[Annotation] = []
        imports: list[str] = []
        classes: list[JavaClass] = []
        imports_end = 0
        for node in self.declarations(root):
            if node.type == "package_declaration":
                *leading, name = _parts(node)
                self.package, imports_end = self.name(name), node.end_byte
                annotations = [self.annotation(child) for child in leading]
            elif node.type == "import_declaration":
                imports.append(".".join(self.name(part) for part in _parts(node)))
                imports_end = node.end_byte
            elif node.type in _TYPES:
                classes += self.classes(node, ())
        return JavaFile(
            self.path, self.content, self.package, tuple(annotations), tuple(imports), imports_end, tuple(classes)
        )

    def declarations(self, body: Node) -> list[Node]:
        found, remarks = [], []
        for node in body.named_children:
            if node.type == "line_comment":
                remarks.append(self.raw(node).rstrip())
            elif node.type != "block_comment":
                found.append(node)
                self.remarks[node.start_byte], remarks = tuple(remarks), []
        return found

    def classes(self, node: Node, outer: tuple[str, ...]) -> Iterator[JavaClass]:
        self.limit(len(outer), node)
        head = self.head(node, node)
        nesting = (*outer, head["name"])
        body = _part(node, "body")
        members = self.declarations(body)
        if members and members[-1].type == "enum_body_declarations":
            members = self.declarations(members[-1])
        superclass = _parts(node.child_by_field_name("superclass"))
        interfaces = [part for child in node.children if child.type.endswith("_interfaces") for part in _parts(child)]
        yield JavaClass(
            **head,
            kind=_TYPES[node.type],  # type: ignore[arg-type]
            path=self.path,
            package=self.package,
            nesting=nesting,
            extends=self.type(superclass[0]).name if superclass else None,
            implements=tuple(self.type(part).name for listed in interfaces for part in _parts(listed)),
            fields=tuple(field for member in members for field in self.fields(member)),
            methods=tuple(
                self.method(member)
                for member in members
                if member.type in ("method_declaration", "constructor_declaration")
            ),
            name_end=(node.child_by_field_name("type_parameters") or _part(node, "name")).end_byte,
            body_end=body.end_byte - 1,
        )
        for member in members:
            if member.type in _TYPES:
                yield from self.classes(member, nesting)

    def fields(self, node: Node) -> Iterator[Field]:
        if node.type not in ("field_declaration", "constant_declaration"):
            return
        declarators = node.children_by_field_name("declarator")
        for declarator in declarators:
            value = declarator.child_by_field_name("value")
            head = self.head(node, declarator)
            if node.type == "constant_declaration":
                head["modifiers"] |= {"static", "final"}
            yield Field(
                **head,
                type=self.type(_part(node, "type")),
                initial=self.value(value) if value else None,
                shares_declaration=len(declarators) > 1,
            )

    def method(self, node: Node) -> Method:
        returns, body = node.child_by_field_name("type"), node.child_by_field_name("body")
        declared = _parts(_part(node, "parameters"))
        parameters = [part.child_by_field_name("type") for part in declared]
        return Method(
            **self.head(node, node),
            returns=self.type(returns) if returns else None,
            parameters=tuple(self.type(parameter) if parameter else OBJECT for parameter in parameters),
            parameter_names=tuple(self.raw(part.child_by_field_name("name") or part) for part in declared),
            body=(body.start_byte + 1, body.end_byte) if body else (0, 0),
        )

    def head(self, node: Node, named: Node) -> dict[str, Any]:
        """The arguments of a Declaration."""
        first, *rest = node.children
        words = [*first.children, *rest] if first.type == "modifiers" else [first]
        own = next(index for index, word in enumerate(words) if word.type not in (*_ANNOTATIONS, *_COMMENTS))
        modifiers = first.children if first.type == "modifiers" else []
        inside = (self.raw(word).rstrip() for word in words[:own] if word.type == "line_comment")
        name = _part(named, "name")
        return {
            "name": self.name(name),
            "modifiers": frozenset(word.type for word in modifiers if not word.is_named),
            "annotations": tuple(self.annotation(word) for word in modifiers if word.type in _ANNOTATIONS),
            "remarks": (*self.remarks[node.start_byte], *inside),
            "line": _line(name),
            "start": (words[own] if _line(words[own]) > words[own - 1].end_point[0] + 1 else node).start_byte,
        }

    def type(self, node: Node, depth: int = 0) -> TypeName:
        self.limit(depth, node)
        if node.type == "generic_type":
            name, arguments = _parts(node)
            return TypeName(self.name(name), tuple(self.type(part, depth + 1) for part in _parts(arguments)))
        if node.type in ("wildcard", "annotated_type"):
            bound = [part for part in _parts(node) if part.type not in _ANNOTATIONS]
            return self.type(bound[0], depth + 1) if bound and bound[0].type != "super" else OBJECT
        return TypeName(self.name(node))

    def annotation(self, node: Node, depth: int = 0) -> Annotation:
        values, span = {}, (0, 0)
        for argument in _parts(node.child_by_field_name("arguments")):
            is_pair = argument.type == "element_value_pair"
            value = _part(argument, "value") if is_pair else argument
            items = _parts(value) if value.type == "element_value_array_initializer" else [value]
            element = self.name(_part(argument, "key")) if is_pair else "value"
            values[element] = tuple(self.value(item, depth + 1) for item in items)
            span = (value.start_byte, value.end_byte)
        return Annotation(self.name(_part(node, "name")).rpartition(".")[2], values, _line(node), span)

    def value(self, node: Node, depth: int = 0) -> Value:
        self.limit(depth, node)
        if node.type == "string_literal":
            return _string(self.text(node))
        if node.type in _ANNOTATIONS:
            return self.annotation(node, depth)
        if node.type in ("parenthesized_expression", "class_literal"):
            inner = _parts(node)[0]
            return Name(self.name(inner)) if node.type == "class_literal" else self.value(inner, depth + 1)
        operands = []
        while node.type == "binary_expression" and _part(node, "operator").type == "+":
            operands.append(_part(node, "right"))
            node = _part(node, "left")
        if operands:
            return Sum(tuple(self.value(operand, depth + 1) for operand in (node, *reversed(operands))))
        return Name(self.name(node))

    def limit(self, depth: int, node: Node) -> None:
        if depth > MAX_NESTING:
            problem = f"declarations nest more than {MAX_NESTING} deep"
            raise InputError(problem, cure="Move the inner ones out.", file=self.path, line=_line(node))

    def name(self, node: Node) -> str:
        return "".join(self.text(node).split())

    def text(self, node: Node) -> str:
        text = self.raw(node)
        if "\\u" not in text:
            return text
        units = _UNICODE_ESCAPE.sub(lambda match: match[1] or chr(int(match[2], 16)), text)
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def raw(self, node: Node) -> str:
        piece = self.content[node.start_byte : node.end_byte]
        try:
            return piece.decode()
        except UnicodeDecodeError:  # xjc writes in the platform's encoding, and a Java file does not declare its own
            return piece.decode("latin-1")


def _string(literal: str) -> str:
    if literal.startswith('"""'):
        *lines, last = re.split(r"\r\n?|\n", literal[3:-3])[1:]
        indent = min(len(line) - len(line.lstrip()) for line in (*filter(str.strip, lines), last))
        body = "\n".join(line[indent:].rstrip() for line in (*lines, last))
    else:
        body = literal[1:-1]
    return _STRING_ESCAPE.sub(
        lambda match: chr(int(match[1], 8)) if match[1] else _ESCAPES.get(match[2], match[2]), body
    )
