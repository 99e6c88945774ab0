"""The names of classes in the text that we add to one file: imported where they are free, and else qualified."""

import re
from functools import cache

from st4rt_annot.java.library import fully_qualified, support_package
from st4rt_annot.mapping.model import Settings
from st4rt_annot.sources.codebase import Codebase
from st4rt_annot.sources.model import JavaFile, within

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|/\*.*?\*/|//[^\n]*|(?<![\w.$])[A-Z][\w$]*', re.DOTALL)
_OTHERS = {"Transient": "javax.persistence.Transient", "String": "java.lang.String", "Override": "java.lang.Override"}


class Naming:
    def __init__(self, file: JavaFile, codebase: Codebase, settings: Settings) -> None:
        self._file, self._codebase, self._settings = file, codebase, settings
        self._written: dict[str, str] = {}
        self.imports: set[str] = set()

    def __call__(self, code: str) -> str:
        """Rewrite code that has simple names for the classes of the converter, JAXB, Java and the support package."""
        return _TOKEN.sub(lambda token: self._name(token[0]) if token[0][0].isupper() else token[0], code)

    def _name(self, simple: str) -> str:
        if simple not in self._written:
            qualified = _qualified(simple, self._settings)
            self._written[simple] = self._shortest(qualified) if qualified else simple
        return self._written[simple]

    def _shortest(self, qualified: str) -> str:
        package, _, simple = qualified.rpartition(".")
        file, codebase = self._file, self._codebase
        meant = {found.qualified for scope in file.classes if (found := codebase.find(simple, scope))}
        meant |= {name for name in file.imports if name.endswith("." + simple)}
        if meant - {qualified} or any(source.name == simple for source in file.classes):
            return qualified
        if (meant and qualified in file.imports) or package == "java.lang" or within(file.package, simple) == qualified:
            return simple
        # The file may get a class of this name from a jar, through its package or an import on demand.
        word = simple.encode()
        if word in file.content and re.search(rb"\b%s\b" % word, file.content) and f"{package}.*" not in file.imports:
            return qualified
        self.imports.add(qualified)
        return simple


@cache
def _qualified(simple: str, settings: Settings) -> str | None:
    own = {"XmlNode": f"{support_package(settings)}.BoundNode"} | _OTHERS
    qualified = own.get(simple) or fully_qualified(simple, settings)
    return qualified if qualified != simple else None
