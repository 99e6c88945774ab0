"""Strings, prefixes and prefixed names, for all the Turtle that we write."""

import re
from json.encoder import encode_basestring

from st4rt_annot.names import split_iri

# Turtle allows more, but not every reader does.
_PREFIX = re.compile(r"[A-Za-z]([\w.-]*[\w-])?", re.ASCII)
_LOCAL = re.compile(r"\w([\w.-]*[\w-])?", re.ASCII)


def quoted(text: str) -> str:
    """A string of JSON is one of Turtle too."""
    return encode_basestring(text)


class Prefixes:
    def __init__(self, prefixes: dict[str, str]) -> None:
        usable = {prefix: namespace for prefix, namespace in prefixes.items() if _PREFIX.fullmatch(prefix)}
        self.declarations = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in usable.items())
        self._prefix_of = {namespace: prefix for prefix, namespace in usable.items()}

    def name(self, iri: str) -> str:
        """With a prefix if it can have one, and else between angle brackets."""
        namespace, local = split_iri(iri)
        prefix = self._prefix_of.get(namespace)
        return f"{prefix}:{local}" if prefix and _LOCAL.fullmatch(local) else f"<{iri}>"
