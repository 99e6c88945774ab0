"""Keys as people read and write them: with prefixes in place of namespaces."""

import re

from st4rt_annot.errors import InputError, did_you_mean
from st4rt_annot.mapping.model import Mapping

DEFAULT = "default"  # the prefix that is left out

_NAMESPACE = re.compile(r"\{([^{}]*)\}")
_OWNER = re.compile(r"\{[^{}]*\}[^/]*")


def owner_of(key: str) -> str:
    """The id of the type that a key names, or whose member it names."""
    match = _OWNER.match(key)
    return match[0] if match else key


def short_key(key: str, xml_prefixes: dict[str, str]) -> str:
    return _with_prefixes(key, xml_prefixes).removeprefix(DEFAULT + ":")


def place_of(key: str, mapping: Mapping) -> str:
    """`file:line: key`, to start a message with."""
    line = f":{mapping.lines[key]}" if key in mapping.lines else ""
    return f"{mapping.path}{line}: {short_key(key, mapping.xml_prefixes)}"


def short_member(member_id: str, xml_prefixes: dict[str, str]) -> str:
    return _with_prefixes(member_id, xml_prefixes)


def without_namespaces(key: str) -> str:
    return _NAMESPACE.sub("", key)


def namespaces_in(key: str) -> list[str]:
    return _NAMESPACE.findall(key)


def full_key(written: str, xml_prefixes: dict[str, str]) -> str:
    owner, slash, member = written.partition("/")
    prefix, colon, name = owner.rpartition(":")
    type_id = f"{{{_namespace(prefix if colon else DEFAULT, xml_prefixes)}}}{name}"
    return f"{type_id}/{full_member(member, xml_prefixes)}" if slash else type_id


def full_member(written: str, xml_prefixes: dict[str, str]) -> str:
    at = "@" if written.startswith("@") else ""
    prefix, colon, name = written.removeprefix("@").rpartition(":")
    return f"{at}{{{_namespace(prefix, xml_prefixes)}}}{name}" if colon else written


def _with_prefixes(text: str, xml_prefixes: dict[str, str]) -> str:
    def prefix_of(match: re.Match[str]) -> str:
        return next((f"{prefix}:" for prefix, namespace in xml_prefixes.items() if namespace == match[1]), match[0])

    return _NAMESPACE.sub(prefix_of, text)


def _namespace(prefix: str, xml_prefixes: dict[str, str]) -> str:
    if prefix not in xml_prefixes:
        cure = did_you_mean(prefix, xml_prefixes, f"Add `{prefix}: NAMESPACE` under xml_prefixes.")
        raise InputError(f"the XML prefix {prefix} is not declared", cure=cure)
    return xml_prefixes[prefix]
