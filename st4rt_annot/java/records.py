"""Decisions as comments in the Java that we write.

The converter's annotations say how a decision is carried out, but not who made it, nor its codes or patterns. So the
decision itself stands beside them, as the entry of the mapping file in JSON:

    // st4rt-annot 1 "Origin": "https://example.org/travel#departsFrom"
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from st4rt_annot.errors import InputError
from st4rt_annot.mapping.entries import Notation, decision_of, written_form
from st4rt_annot.mapping.keys import namespaces_in
from st4rt_annot.mapping.model import UNRESOLVED, Decision
from st4rt_annot.mapping.syntax import FORMAT, Entry

_RECORD = re.compile(r'// st4rt-annot (\d+) ("(?:[^"\\]|\\.)*"|class): (.*)')


def record(decision: Decision, member_id: str | None = None) -> str:
    """The comment for a class, or for the field that holds a member. Empty if there is nothing to tell."""
    if decision == UNRESOLVED:
        return ""
    references = (meaning.reference for meaning in decision.all_meanings if (meaning.reference or "")[:1] == "{")
    namespaces = (found for key in (decision.key, *decision.value, *references) for found in namespaces_in(key or ""))
    xml_prefixes = {f"ns{number}": namespace for number, namespace in enumerate(dict.fromkeys(namespaces), 1)}
    entry = written_form(decision, Notation(xml_prefixes, {}))
    if xml_prefixes and isinstance(entry, dict):
        entry["xml_prefixes"] = xml_prefixes
    # JSON in ASCII has no line break, and no backslash before a `u` that javac would read as one.
    return f"// st4rt-annot {FORMAT} {json.dumps(member_id) if member_id else 'class'}: {json.dumps(entry)}"


def read_records(comments: Iterable[str], file: Path, line: int) -> Iterator[tuple[str | None, Decision]]:
    """The decisions among the comments on a declaration, each with its member id, or with None for the class."""
    for match in filter(None, map(_RECORD.match, comments)):
        try:
            yield _read(*match.groups())
        except (InputError, ValueError, RecursionError) as error:
            problem = f"the st4rt-annot comment here cannot be read: {getattr(error, 'problem', error)}"
            cure = "Restore the comment or delete it. If a later release wrote it, upgrade st4rt-annot."
            raise InputError(problem, cure=cure, file=file, line=line) from None


def _read(version: str, subject: str, text: str) -> tuple[str | None, Decision]:
    if version != str(FORMAT):
        raise ValueError(f"it has format {version}")
    member_id = None if subject == "class" else json.loads(subject)
    written = json.loads(text)
    listed = written.pop("xml_prefixes", {}) if isinstance(written, dict) else {}
    entry = written if isinstance(written, str) else msgspec.convert(written, Entry)
    return member_id, decision_of(entry, bool(member_id), Notation(msgspec.convert(listed, dict[str, str]), {}))
