"""Write a mapping file, touching only the entries that change."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from st4rt_annot.errors import InputError
from st4rt_annot.freshness import relative
from st4rt_annot.mapping.entries import Notation, written_form
from st4rt_annot.mapping.file import mapping_of
from st4rt_annot.mapping.keys import namespaces_in, owner_of, short_key
from st4rt_annot.mapping.model import Decision, Mapping
from st4rt_annot.mapping.syntax import FORMAT, Head
from st4rt_annot.mapping.yaml_text import Block, Editor, entry_lines, parse
from st4rt_annot.names import STANDARD_PREFIXES, local_of, namespace_of, split_iri
from st4rt_annot.output import locked, write_atomically
from st4rt_annot.textfile import decode

_OPENING = """\
# A st4rt-annot mapping. Edit it here or with `st4rt-annot review`; your decisions and comments survive every run.
# To decide, write a term (prefix:name), none, ignored or flatten after a key. To confirm an accepted entry,
# remove its status and seal.
"""


def mapping_text(mapping: Mapping, old_text: str | None = None) -> str:
    """The text of a mapping: that of its file with the differences applied, or a new one."""
    head = _head_fields(mapping)
    if old_text is None:
        lines = [line for name, value in head.items() for line in entry_lines(name, value, 0, flow=False)]
        old_text = _OPENING + "\n".join(lines) + "\n\ndecisions:\n"
    text, document = _editable(old_text, mapping.path)
    return _edited(text, document, mapping_of(document, mapping.path), mapping)


def with_decisions(text: str, path: Path, changes: dict[str, Decision], prefixes: dict[str, str] | None = None) -> str:
    """The text with these decisions in it. Of `prefixes`, those that they can use are declared."""
    text, document = _editable(text, path)
    old = mapping_of(document, path)
    return _edited(text, document, old, with_prefixes(replace(old, decisions=old.decisions | changes), prefixes or {}))


def with_xml_prefixes(text: str, path: Path, xml_prefixes: dict[str, str]) -> str:
    """The text with other XML namespaces behind its keys."""
    text, document = _editable(text, path)
    editor = Editor(text)
    _edit_head(editor, document, {}, {"xml_prefixes": xml_prefixes})
    return editor.text()


def encoded_like(text: str, earlier: bytes | None) -> bytes:
    return text.encode(json.detect_encoding(earlier) if earlier else "utf-8")


def save_decisions(
    path: Path, changes: dict[str, Decision], expected: bytes, prefixes: dict[str, str] | None = None
) -> bytes:
    """Store decisions in the file, unless it no longer holds `expected`. Returns what it holds now."""
    return save_text(path, with_decisions(decode(expected, path), path, changes, prefixes), expected)


def save_text(path: Path, text: str, expected: bytes | None) -> bytes:
    """Replace the file's text, in its encoding. `expected` is None for a file that must not exist yet."""
    content = encoded_like(text, expected)
    with locked(path):
        current = path.read_bytes() if path.exists() else None
        if current not in (expected, content):
            cure = "Nothing was overwritten. Run the command again to go on from the changed file."
            raise InputError("was changed by something else in the meantime", cure=cure, file=path)
        if content != current:
            write_atomically(path, content)
    return content


def with_prefixes(mapping: Mapping, offered: dict[str, str], offered_xml: dict[str, str] | None = None) -> Mapping:
    """Declare a prefix for each XML namespace in a key, and those offered RDF prefixes that a decision can use."""
    xml_prefixes, prefixes = dict(mapping.xml_prefixes), dict(mapping.prefixes)
    decisions = mapping.decisions.values()
    names = [*mapping.decisions, *(step for decision in decisions for step in (decision.key or "", *decision.value))]
    wanted = [*map(namespace_of, mapping.settings.roots), *(found for name in names for found in namespaces_in(name))]
    for namespace in dict.fromkeys(wanted):
        _declare(xml_prefixes, (offered_xml or {}).get(namespace, "ns"), namespace)
    used = {split_iri(iri)[0] for decision in decisions for iri in _terms(decision)} - set(STANDARD_PREFIXES.values())
    for prefix, namespace in offered.items():
        if prefix.isascii() and prefix.replace("-", "_").isidentifier() and prefix[0] != "_" and namespace in used:
            _declare(prefixes, prefix, namespace)
    return replace(mapping, xml_prefixes=xml_prefixes, prefixes=prefixes)


def _terms(decision: Decision) -> Iterator[str]:
    yield from decision.route
    if decision.meaning:
        yield from (link.rdf_class for link in decision.meaning.links if link.rdf_class)
        yield from (term.value for term in decision.meaning.codes.values() if term.is_iri)


def _declare(prefixes: dict[str, str], wanted: str, namespace: str) -> None:
    if namespace not in prefixes.values():
        prefix, number = wanted, 1
        while prefix in prefixes or prefix in STANDARD_PREFIXES:
            prefix = f"{wanted}{(number := number + 1)}"
        prefixes[prefix] = namespace


def _head_fields(mapping: Mapping) -> dict[str, Any]:
    folder = mapping.path.parent.resolve()
    fields = msgspec.to_builtins(mapping.settings, enc_hook=lambda path: relative(path, folder))
    fields["roots"] = [
        short_key(f"{{{namespace_of(root)}}}{local_of(root)}", mapping.xml_prefixes) for root in fields["roots"]
    ]
    fields |= {"format": FORMAT, "xml_prefixes": mapping.xml_prefixes, "prefixes": mapping.prefixes}
    written: dict[str, Any] = msgspec.to_builtins(msgspec.convert(fields, Head))
    return written


def _editable(text: str, path: Path) -> tuple[str, Block]:
    """The text with its decisions in a block of their own, since entries can only be edited line by line."""
    document = parse(text, path)
    if not isinstance(document, Block) or "format" not in document:
        mapping_of(document, path)  # says what is wrong
    if document.flow:
        text = "".join(
            f"{line}\n" for name, value in document.items() for line in entry_lines(name, value, 0, flow=False)
        )
        return _editable(text, path)
    entries, editor = document.get("decisions"), Editor(text)
    if entries is None:
        last = list(document.spans.values())[-1]
        editor.insert(last.end, ["", " " * last.indent + "decisions:"])
    elif isinstance(entries, Block) and entries.flow:
        span = document.spans["decisions"]
        lines = [line for name, value in entries.items() for line in entry_lines(name, value, span.indent + 2)]
        editor.replace(span, [" " * span.indent + "decisions:", *lines])
    else:
        return text, document
    return editor.text(), parse(editor.text(), path)


def _edited(text: str, document: Block, old: Mapping, new: Mapping) -> str:
    editor = Editor(text)
    _edit_head(editor, document, _head_fields(old), _head_fields(new))
    _edit_decisions(editor, document, old, new)
    return editor.text()


def _edit_head(editor: Editor, document: Block, old: dict[str, Any], new: dict[str, Any]) -> None:
    previous = document.spans["format"]
    for name in Head.__struct_fields__:
        span = document.spans.get(name)
        if old.get(name) != new.get(name):
            lines = entry_lines(name, new[name], previous.indent, flow=False) if name in new else []
            editor.replace(span, lines) if span else editor.insert(previous.end, lines)
        previous = span if span and name != "decisions" else previous


def _edit_decisions(editor: Editor, document: Block, old: Mapping, new: Mapping) -> None:
    section, entries = document.spans["decisions"], document["decisions"] or Block(flow=False)
    spans = dict(zip(old.decisions, entries.spans.values(), strict=True))
    indent = next((span.indent for span in spans.values()), section.indent + 2)
    group_ends = {owner_of(key): span.end for key, span in spans.items()}
    notation = Notation(new.xml_prefixes, new.prefixes)
    for key in old.decisions.keys() - new.decisions.keys():
        editor.replace(spans[key], [])
    appended: dict[str, list[str]] = {}
    for key, decision in new.decisions.items():
        if decision == old.decisions.get(key):
            continue
        lines = entry_lines(short_key(key, new.xml_prefixes), written_form(decision, notation), indent)
        if key in spans:
            editor.replace(spans[key], lines)
        elif owner_of(key) in group_ends:
            editor.insert(group_ends[owner_of(key)], lines)
        else:
            appended.setdefault(owner_of(key), [""]).extend(lines)
    editor.insert(section.end, [line for group in appended.values() for line in group][0 if spans else 1 :])
