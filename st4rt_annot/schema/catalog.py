"""Find the local file that a schemaLocation or an imported namespace stands for. Nothing is ever fetched."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from st4rt_annot.errors import InputError
from st4rt_annot.xmlfile import parse_xml

_CATALOG = "{urn:oasis:names:tc:entity:xmlns:xml:catalog}"
_EXACT = {"uri": "name", "system": "systemId", "public": "publicId"}
_REWRITE = {"rewriteURI": "uriStartString", "rewriteSystem": "systemIdStartString"}
_SUFFIX = {"uriSuffix": "uriSuffix", "systemSuffix": "systemIdSuffix"}


def local_path(location: str, folder: Path) -> Path | None:
    """The path that a location names, or None if it is remote."""
    location = location.strip().replace("\\", "/")
    scheme = urlsplit(location).scheme
    if scheme == "file":
        from urllib.request import url2pathname

        return (folder / url2pathname(urlsplit(location).path)).resolve()
    # One letter is a Windows drive. Two leading slashes name a host, which Windows would contact.
    if len(scheme) > 1 or location.startswith("//"):
        return None
    return (folder / unquote(location)).resolve()


def find_copy(location: str, namespace: str, catalogs: Sequence[Path]) -> Path | None:
    """Look a location, or failing that a namespace, up in XML catalogs and in folders of copies."""
    for catalog in catalogs:
        if catalog.is_dir():
            found = _in_folder(catalog, location, namespace)
        else:
            found = (path for name in (location, namespace) if name for path in _in_catalog(catalog, name, set()))
        if path := next((path for path in found if path and path.is_file()), None):
            return path.resolve()
    return None


def _in_folder(folder: Path, location: str, namespace: str) -> Iterator[Path | None]:
    wanted = unquote(location).replace("\\", "/").split("/")[::-1]

    def shared_ending(path: Path) -> int:
        parts = zip(path.parts[::-1], wanted, strict=False)
        return next((index for index, (ours, theirs) in enumerate(parts) if ours != theirs), len(wanted))

    for path in sorted(sorted(folder.rglob("*.xsd")), key=shared_ending, reverse=True):
        if (shared_ending(path) or not location) and parse_xml(path).get("targetNamespace", "") in (namespace, ""):
            yield path


def _in_catalog(catalog: Path, name: str, seen: set[Path]) -> Iterator[Path | None]:
    seen.add(catalog.resolve())
    root = parse_xml(catalog)
    if root.tag != _CATALOG + "catalog":
        cure = "Give an OASIS XML catalog, or a folder that holds copies of the imported schemas."
        raise InputError("is not an XML catalog", cure=cure, file=catalog, line=root.sourceline)
    for entry in root.iter(_CATALOG + "*"):
        kind, folder = str(entry.tag).removeprefix(_CATALOG), catalog.parent
        if (kind in _EXACT and entry.get(_EXACT[kind]) == name) or (
            kind in _SUFFIX and name.endswith(entry.get(_SUFFIX[kind], "\0"))
        ):
            yield local_path(entry.get("uri", ""), folder)
        elif kind in _REWRITE and name.startswith(start := entry.get(_REWRITE[kind], "\0")):
            yield local_path(entry.get("rewritePrefix", "") + name.removeprefix(start), folder)
        elif kind == "nextCatalog":
            following = local_path(entry.get("catalog", ""), folder)
            if following and following.is_file() and following not in seen:
                yield from _in_catalog(following, name, seen)
