"""Many Java files as a whole: which class a name means, what it inherits, and what a constant holds."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from st4rt_annot.console import progress
from st4rt_annot.errors import InputError
from st4rt_annot.sources.model import Annotation, Field, JavaClass, JavaFile, Method, Name, Sum, Value, within
from st4rt_annot.sources.parser import MAX_NESTING, parse_java, read_java_bytes

MAX_CONSTANT_LENGTH = 65535  # javac's own limit


def java_paths(path: Path) -> list[Path]:
    """The Java files in and below a folder, or the one file that is named."""
    paths = [path] if path.is_file() else sorted(found for found in path.rglob("*.java") if found.is_file())
    if not paths:
        raise InputError("holds no Java file", cure="Name the folder that the packages start in.", file=path)
    return paths


def read_codebase(paths: Iterable[Path]) -> "Codebase":
    return parse_codebase({path: read_java_bytes(path) for path in paths})


def parse_codebase(contents: dict[Path, bytes]) -> "Codebase":
    files = []
    with progress("Reading Java", len(contents)) as advance:
        for path, content in contents.items():
            files.append(parse_java(path, content))
            advance(1)
    return Codebase(files)


class Codebase:
    def __init__(self, files: Iterable[JavaFile]) -> None:
        self.files = {file.path: file for file in files}
        self.classes: dict[str, JavaClass] = {}  # by qualified name
        self.packages: dict[str, dict[str, Annotation]] = {}  # the annotations of each package-info, by name
        self._parents: dict[str, JavaClass | None] = {}
        self._constants: dict[tuple[str, str], str | None] = {}
        for file in self.files.values():
            if file.annotations:
                self.packages[file.package] = {annotation.name: annotation for annotation in file.annotations}
            for declared in file.classes:
                self._add(declared)
        self.simple_names = {declared.name for declared in self.classes.values()}
        self._fold_constants()

    def _add(self, declared: JavaClass) -> None:
        first = self.classes.setdefault(declared.qualified, declared)
        if first is not declared:
            problem = f"declares {declared.qualified}, as {first.path} does"
            cure = "Name one folder of sources, with no copy or build output inside it."
            raise InputError(problem, cure=cure, file=declared.path, line=declared.line)

    def find(self, name: str, scope: JavaClass) -> JavaClass | None:
        """The class that a name means inside a class; None for one that is not among these files."""
        if name.rpartition(".")[2] not in self.simple_names:
            return None
        first, _, rest = name.partition(".")
        nested = (f"{heir.qualified}.{first}" for outer in self._around(scope) for heir in self.lineage(outer))
        return self._first([*nested, *self._visible(first, self.files[scope.path])], rest) or self.classes.get(name)

    def parent(self, child: JavaClass) -> JavaClass | None:
        if child.qualified not in self._parents:
            self._parents[child.qualified] = None  # a class does not inherit the name of its own superclass
            self._parents[child.qualified] = self.find(child.extends, child) if child.extends else None
        return self._parents[child.qualified]

    def lineage(self, start: JavaClass) -> list[JavaClass]:
        """The class, then its superclasses as far as they are among these files."""
        chain = [start]
        while parent := self.parent(chain[-1]):
            if len(chain) > MAX_NESTING:
                problem = f"{start.name} extends itself, or has more than {MAX_NESTING} superclasses"
                raise InputError(problem, cure="Mend its `extends`.", file=start.path, line=start.line)
            chain.append(parent)
        return chain

    def implements(self, start: JavaClass, interface: str) -> bool:
        """Whether the class has an interface of this simple name, through its supertypes too."""
        pending, seen = self.lineage(start), set()
        while pending:
            scope = pending.pop()
            for name in scope.implements:
                if name.rpartition(".")[2] == interface:
                    return True
                if (found := self.find(name, scope)) and found.qualified not in seen:
                    seen.add(found.qualified)
                    pending.append(found)
        return False

    def words_in(self, method: Method, owner: JavaClass) -> set[str]:
        """The names that a method's body may use."""
        body = self.files[owner.path].content[slice(*method.body)]
        return set(re.findall(r"[\w$]+", body.decode(errors="replace")))

    def _around(self, scope: JavaClass) -> Iterator[JavaClass]:
        for depth in range(len(scope.nesting), 0, -1):
            yield self.classes[within(scope.package, ".".join(scope.nesting[:depth]))]

    def _visible(self, simple: str, file: JavaFile) -> list[str]:
        """The qualified names that a simple one may stand for at the top of a file, in Java's order."""
        return [name for name in file.imports if name.endswith("." + simple)] or [
            within(file.package, simple),
            *(name[:-1] + simple for name in file.imports if name.endswith("*")),
        ]

    def _first(self, candidates: Iterable[str], rest: str) -> JavaClass | None:
        found = next((name for name in candidates if name in self.classes), None)
        return self.classes.get(f"{found}.{rest}" if rest else found) if found else None

    def _fold_constants(self) -> None:
        for file in self.files.values():
            for annotation in file.annotations:
                self._fold(annotation, file, None)
            for scope in file.classes:
                for declaration in (scope, *scope.members):
                    for annotation in declaration.annotations:
                        self._fold(annotation, file, scope)

    def _fold(self, outer: Annotation, file: JavaFile, scope: JavaClass | None) -> None:
        for annotation in outer.walk():
            for element, values in annotation.values.items():
                if any(isinstance(value, Name | Sum) for value in values):
                    texts = [self._text(value, file, scope, 0) for value in values]
                    annotation.values[element] = tuple(
                        value if text is None else text for value, text in zip(values, texts, strict=True)
                    )

    def _text(self, value: Value | None, file: JavaFile, scope: JavaClass | None, depth: int) -> str | None:
        """The text of a constant expression, if these files tell it."""
        if isinstance(value, str):
            return value
        if isinstance(value, Sum):
            parts = [self._text(part, file, scope, depth) for part in value.parts]
            known = [part for part in parts if part is not None]
            return "".join(known) if len(known) == len(parts) and sum(map(len, known)) <= MAX_CONSTANT_LENGTH else None
        if not isinstance(value, Name) or value.source in ("true", "false") or depth > MAX_NESTING:
            return None
        for owner, field in self._fields_named(value.source, file, scope):
            key = (owner.qualified, field.name)
            if key not in self._constants:
                self._constants[key] = None  # for one that is defined by itself
                self._constants[key] = self._text(field.initial, self.files[owner.path], owner, depth + 1)
            return self._constants[key]
        return None

    def _fields_named(self, name: str, file: JavaFile, scope: JavaClass | None) -> Iterator[tuple[JavaClass, Field]]:
        holder, _, simple = name.rpartition(".")
        if holder:
            first, _, rest = holder.partition(".")
            at_top = self._first(self._visible(first, file), rest) or self.classes.get(holder)
            owners = [self.find(holder, scope) if scope else at_top]
        else:
            around = [heir for outer in self._around(scope) for heir in self.lineage(outer)] if scope else []
            interfaces = [self.find(interface, heir) for heir in around for interface in heir.implements]
            imported = [self.classes.get(path.rpartition(".")[0]) for path in self._visible(simple, file)]
            owners = [*around, *interfaces, *imported]
        for owner in filter(None, owners):
            yield from ((owner, field) for field in owner.fields if field.name == simple and "final" in field.modifiers)
