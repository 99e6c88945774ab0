"""The settings that a new mapping starts with."""

import re
from pathlib import Path
from urllib.parse import quote
from zlib import crc32

from st4rt_annot.errors import InputError
from st4rt_annot.java.names import is_package
from st4rt_annot.mapping.keys import DEFAULT
from st4rt_annot.mapping.model import Mapping, Settings
from st4rt_annot.names import is_iri
from st4rt_annot.schema.model import Schema


def new_mapping(path: Path, schema: Schema) -> Mapping:
    main, name = schema.main_namespace, schema.files[0].stem
    settings = Settings((), _own_namespace(main or _told_apart(name, schema)), _package(main or name))
    return Mapping(path, settings, {}, {DEFAULT: main})


def _told_apart(name: str, schema: Schema) -> str:
    """Many files are called schema.xsd, and what two of them leave undecided must not meet."""
    return f"{quote(name, safe='')}-{crc32(' '.join(sorted(schema.members)).encode()):08x}"


def _own_namespace(main: str) -> str:
    if is_iri(main):
        return main.rstrip("/#").replace("#", "/") + "/local#"
    return f"urn:st4rt-annot:{quote(main, safe='%')}#"


def _package(namespace: str) -> str:
    """As is the custom: `http://www.example.org/rail/2.0` gives `org.example.rail._2_0`."""
    address = re.match(r"\w+://(?:www\.)?([^/]*)", namespace)
    host, path = (address[1], namespace[address.end() :]) if address else ("", namespace.removeprefix("urn:"))
    parts = [*reversed(host.split(".")), *re.split("[/:#]", path.removesuffix(".xsd"))]
    words = filter(None, (re.sub(r"[^a-z0-9]+", "_", part.lower()).strip("_") for part in parts))
    return ".".join(word if is_package(word) else f"_{word}" for word in words) or "generated"


def require_package(name: str, file: Path | None = None, line: int | None = None) -> None:
    if not is_package(name):
        cure = "Write names with dots between them, such as org.example.rail, and no Java keyword."
        raise InputError(f'"{name}" cannot be the name of a Java package', cure=cure, file=file, line=line)
