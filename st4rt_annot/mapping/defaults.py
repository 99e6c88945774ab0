"""The settings that a new mapping starts with."""

import re
from pathlib import Path
from urllib.parse import quote

from st4rt_annot.mapping.keys import DEFAULT
from st4rt_annot.mapping.model import Mapping, Settings
from st4rt_annot.names import is_iri
from st4rt_annot.schema.model import Schema

_KEYWORDS = "abstract assert boolean break byte case catch char class const continue default do double else enum extends false final finally float for goto if implements import instanceof int interface java long native new null package private protected public return short static strictfp super switch synchronized this throw throws transient true try void volatile while".split()  # noqa


def new_mapping(path: Path, schema: Schema) -> Mapping:
    main, name = next(iter(schema.prefixes), ""), schema.files[0].stem
    settings = Settings((), _own_namespace(main, name), _package(main or name))
    return Mapping(path, settings, {}, {DEFAULT: main})


def _own_namespace(main: str, name: str) -> str:
    if is_iri(main):
        return main.rstrip("/#").replace("#", "/") + "/local#"
    return f"urn:st4rt-annot:{quote(main or name, safe='')}#"


def _package(namespace: str) -> str:
    """As is the custom: `http://www.example.org/rail/2.0` gives `org.example.rail._2_0`."""
    host, path = re.fullmatch(r"(?:\w+://(?:www\.)?([^/]*)|urn:)?(.*?)(?:\.xsd)?", namespace, re.DOTALL).groups("")  # type: ignore[union-attr]
    words = (
        re.sub(r"[^a-z0-9]+", "_", part.lower()).strip("_")
        for part in [*host.split(".")[::-1], *re.split("[/:#]", path)]
    )
    return (
        ".".join(f"_{word}" if word[0].isdigit() or word in _KEYWORDS else word for word in words if word)
        or "generated"
    )
