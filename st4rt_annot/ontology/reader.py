"""Read ontology files, and those that they import from the same machine."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.names import OWL, RDF
from st4rt_annot.ontology.model import Ontology
from st4rt_annot.ontology.rdffile import read_rdf
from st4rt_annot.ontology.statements import Statements
from st4rt_annot.ontology.terms import build_ontology
from st4rt_annot.xmlfile import parse_xml

_SUFFIXES = ("", ".ttl", ".owl", ".rdf", ".owx", ".nt", ".jsonld")
_PROTEGE_CATALOG = "catalog-v001.xml"


def read_ontology(paths: Iterable[Path]) -> Ontology:
    statements = Statements()
    prefixes: dict[str, str] = {}
    files = list(dict.fromkeys(path.resolve() for path in paths))
    imports: dict[str, Path] = {}  # each imported IRI, with the first file that asks for it
    for path in files:
        rdf = read_rdf(path)
        statements.add(rdf.quads)
        prefixes = rdf.prefixes | prefixes
        for _, imported in statements.pairs(OWL + "imports"):
            imports.setdefault(imported, path)
        if path == files[-1]:  # only now is it known which imports the files so far leave open
            copies = (_local_copy(iri, importer) for iri, importer in _unmet(imports, statements).items())
            files += [copy for copy in dict.fromkeys(copies) if copy and copy not in files]
    for iri, importer in _unmet(imports, statements).items():
        if not _local_copy(iri, importer):
            log.warning(
                f"{importer.name} imports {iri}, which is not here. To use its terms, add a copy as --ontology."
            )

    ontology = build_ontology(statements, prefixes, tuple(files))
    if not ontology.classes and not ontology.properties:
        cure = "Give the file that declares the classes and properties, not one that only holds data or imports."
        raise InputError("declares no classes and no properties", cure=cure, file=", ".join(map(str, files)))
    return ontology


def _unmet(imports: dict[str, Path], statements: Statements) -> dict[str, Path]:
    read = [subject for subject, kind in statements.pairs(RDF + "type") if kind == OWL + "Ontology"]
    read += [version for _, version in statements.pairs(OWL + "versionIRI")]
    known = {iri.rstrip("/#") for iri in read}
    return {iri: importer for iri, importer in imports.items() if iri.rstrip("/#") not in known}


def _local_copy(iri: str, importer: Path) -> Path | None:
    """Look in the catalog that Protégé keeps, at a `file:` address, and beside the importer by the IRI's last part."""
    folder = importer.parent
    places = []
    if (folder / _PROTEGE_CATALOG).is_file():
        entries = parse_xml(folder / _PROTEGE_CATALOG).iterfind(".//{*}uri")
        places += [folder / unquote(entry.get("uri", "")) for entry in entries if entry.get("name") == iri]
    if iri.startswith("file:///"):
        from urllib.request import url2pathname

        places.append(Path(url2pathname(urlsplit(iri).path)))
    name = unquote(iri.rstrip("/#").rpartition("/")[2])
    places += [folder / (name + suffix) for suffix in _SUFFIXES if name == Path(name).name]
    return next((place.resolve() for place in places if place.is_file() and place.resolve() != importer), None)
