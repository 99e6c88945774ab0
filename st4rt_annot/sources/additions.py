"""Where in a user's file each piece of our text goes."""

from collections.abc import Iterable, Iterator, Sequence

from st4rt_annot.sources.edits import Insertion, indent_at, lines_before
from st4rt_annot.sources.marks import BEGIN, BREAK, END, LINE, inline
from st4rt_annot.sources.model import Annotation, Declaration, JavaClass, JavaFile, Method

_STEP = "    "


def above(file: JavaFile, declaration: Declaration, lines: Sequence[str]) -> Iterator[Insertion]:
    """Annotations and comments, each on a line of its own."""
    if lines:
        indent = indent_at(file.content, declaration.start) or ""
        yield lines_before(
            file.content, declaration.start, "".join(f"{indent}{_marked(line)}\n" for line in lines), BREAK
        )


def at_end(file: JavaFile, source: JavaClass, members: str) -> Insertion:
    indent = (indent_at(file.content, source.body_end) or "") + _STEP
    lines = (BEGIN, *members.strip("\n").split("\n"), END)
    return lines_before(
        file.content, source.body_end, "".join(f"{indent}{line}".rstrip() + "\n" for line in lines), BREAK
    )


def superclass(source: JavaClass, name: str) -> Insertion:
    return Insertion(source.name_end, inline(f"extends {name}"))


def first_statement(method: Method, statement: str) -> Insertion:
    return Insertion(method.body[0], inline(statement))


def first_items(file: JavaFile, annotation: Annotation, items: str) -> list[Insertion]:
    """More items for the array of an annotation that cannot be repeated. A single value may lack the braces."""
    start, end = annotation.span
    if file.content[start : start + 1] == b"{":
        return [Insertion(start + 1, inline(items + ","))]
    return [Insertion(start, inline(f"{{{items},")), Insertion(end, inline("}"))]


def imports(file: JavaFile, names: Iterable[str]) -> Iterator[Insertion]:
    """On the line of the last import if a class or a comment starts there too, and else below it."""
    statements = [f"import {name};" for name in sorted(names)]
    rest = file.content[file.imports_end :].splitlines(keepends=True)[0]
    if not statements:
        return
    if rest.strip() or not file.imports_end:
        start = file.imports_end or 3 * file.content.startswith(b"\xef\xbb\xbf")
        yield Insertion(start, inline(" ".join(statements)))
    else:
        yield Insertion(file.imports_end + len(rest), "".join(f"{_marked(line)}\n" for line in statements))


def _marked(line: str) -> str:
    return line if line.startswith("//") else f"{line} {LINE}"
