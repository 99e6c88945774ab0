"""What writing and reading a table must agree on: terms, the names of subjects, and seals."""

import json
from functools import lru_cache
from hashlib import sha256

from msgspec.structs import replace

from st4rt_annot.mapping.entries import Notation, written_form
from st4rt_annot.mapping.local_terms import LocalTerms
from st4rt_annot.mapping.model import UNRESOLVED, Decision, Mapping
from st4rt_annot.names import STANDARD_PREFIXES
from st4rt_annot.schema.model import Schema

SKOS = "http://www.w3.org/2004/02/skos/core#"
SEMAPV = "https://w3id.org/semapv/vocab/"
SSSOM = "https://w3id.org/sssom/"
BUILT_IN = STANDARD_PREFIXES | {"skos": SKOS, "semapv": SEMAPV, "sssom": SSSOM, "linkml": "https://w3id.org/linkml/"}

_IN_FULL = Notation({}, {})


def subjects(mapping: Mapping, schema: Schema) -> dict[str, str]:
    """The IRI of each key: the term that it has in the mapping's own namespace."""
    terms = LocalTerms(schema, mapping)
    members = {key: terms.property(terms.classes[member.owner], member) for key, member in schema.members.items()}
    return terms.classes | members


def without_remarks(decision: Decision) -> Decision:
    return replace(decision, note="", rejected=())


def decision_seal(decision: Decision) -> str:
    """With the note's, it records what a row said when it was written, to tell later which side has changed."""
    bare = without_remarks(decision)
    return "s" + _digest(
        "unresolved" if bare == UNRESOLVED else json.dumps(written_form(bare, _IN_FULL), sort_keys=True)
    )


def note_seal(note: str) -> str:
    return "n" + _digest(" ".join(note.split()))


@lru_cache(maxsize=16)
def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]
