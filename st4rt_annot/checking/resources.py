"""Check annotated Java against the files that the converter reads beside it: the queries and the class index."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from st4rt_annot.checking.findings import Fault, Finding
from st4rt_annot.checking.nodes import value_classes
from st4rt_annot.errors import did_you_mean
from st4rt_annot.java.resources import QUERIES
from st4rt_annot.sources.converter import Converter, queries_of
from st4rt_annot.xmlfile import parse_xml

_INDEX = re.compile(r"^[ \t]*st4rt\.convertor\.empire\.annotation\.RdfsClass[ \t]*[=: ]((?:.*\\\n)*.*)", re.MULTILINE)
_INDEX_SUFFIXES = (".properties", ".index", ".config")


def find_resources(paths: Iterable[Path]) -> list[Path]:
    """The queries and possible indexes in these folders, and in the `resources` beside a `java` that they lie in."""
    places = []
    for path in paths:
        java = next((folder for folder in (path, *path.parents, path.resolve()) if folder.name == "java"), None)
        places += [path, java.parent / "resources"] if java else [path]
    files = (file for place in places for file in ([place] if place.is_file() else sorted(place.rglob("*"))))
    return list(dict.fromkeys(file for file in files if is_resource(file)))


def is_resource(path: Path) -> bool:
    return (path.name == QUERIES or path.suffix in _INDEX_SUFFIXES) and path.is_file()


def check_queries(converter: Converter, resources: list[Path]) -> Iterator[Finding]:
    files = [path for path in resources if path.name == QUERIES]
    known = [(name.text or "").strip() for path in files for name in parse_xml(path).iterfind("query/name")]
    for source in converter.classes:
        fields = {bean.name for bean in converter.beans(source)}
        for declaration in (source, *source.members):
            for query in queries_of(declaration):
                name, faults = query.text("name"), []
                if name not in known:
                    cure = f"Add it to {files[0]}." if files else f"Name your {QUERIES} too, or write one."
                    cause = f'there is no query "{name}", so the converter skips it'
                    faults.append(Fault("missing-query", cause, did_you_mean(name, known, cure)))
                if declaration is not source and query.constant("type") != "Lowering":
                    cause = f'the lifting query "{name}" is on a field: it never runs, and the field is dropped'
                    faults.append(Fault("bad-query", cause, "Move it into @Queries on the class."))
                elif declaration is source:
                    faults += [
                        Fault(
                            "bad-query",
                            f'{source.name} has no field {field} for the query "{name}"',
                            did_you_mean(field, fields, "Name a field."),
                        )
                        for field in query.texts("outputs" if query.constant("type") == "Lowering" else "inputs")
                        if field not in fields
                    ]
                yield from (fault.at(source.path, query.line) for fault in faults)


def check_index(converter: Converter, resources: list[Path]) -> Iterator[Finding]:
    texts = (path.read_text(encoding="latin-1") for path in resources if path.name != QUERIES)  # as Java reads them
    listed = " ".join(found for text in texts for found in _INDEX.findall(text))
    indexed = set(re.split(r"[\s,]+", listed.replace("\\\n", "").encode("latin-1").decode("unicode_escape", "replace")))
    for declared in value_classes(converter):
        for heir in converter.descendants(declared):
            own = heir.annotation("RdfsClass")
            # Our index leaves out the subclass for a root element, and lists a deputy for a class that has a twin.
            is_served = heir.binary in indexed or (converter.is_ours(heir, own) and bool(listed))
            if own and "abstract" not in heir.modifiers and not is_served:
                cause = f"{heir.name} is not in the class index, so it is lowered as its base and loses its own fields"
                cure = f"Add {heir.binary} to the index." if listed else "Name the index file too, or write one."
                yield Fault("not-indexed", cause, cure).at(heir.path, heir.line)
