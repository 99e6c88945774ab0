"""Lowering queries, for the meanings that no annotation can read.

Keywords are in lower case, since the converter tells a query's kind by searching its text for `select`.
"""

import json
from collections.abc import Iterable

from st4rt_annot.java.spots import Form
from st4rt_annot.mapping.model import Meaning


def text_query(meaning: Meaning, form: Form, output: str, *, is_contested: bool) -> str:
    """All values in one row and one text that is never empty: the converter reads one row, and needs it bound."""
    tests = ["isIRI(?value)" if form.kind == "iri" else "isLiteral(?value)"]
    if form.kind == "text" and (form.language or is_contested):
        tagged = [f"langMatches(lang(?value), {_string(form.language)})"] if form.language else []
        untagged = [] if form.language and is_contested else ['lang(?value) = ""']
        tests.append(f"({' || '.join(tagged + untagged)})")
    escaped = 'replace(replace(str(?value), "%", "%25"), " ", "%20")'  # RDF4J's encode_for_uri garbles emoji
    texts = f'group_concat(coalesce({escaped}, ""); separator=" ")'
    pattern = _lines([*_chain(meaning), f"filter({' && '.join(tests)})"], "    ")
    return f'select (concat("=", {texts}) as ?{output}) where {{\n  optional {{\n{pattern}  }}\n}}'


def node_query(meaning: Meaning, rival_classes: Iterable[str], rival_locals: Iterable[str]) -> str:
    """The converter remembers the class that it first lowers a node as, so this finds no other member's nodes."""
    lines = [*_chain(meaning), "filter(!isLiteral(?value))"]
    lines += [f"filter not exists {{ ?value a <{iri}> }}" for iri in rival_classes]
    lines += [f"filter not exists {{ ??this <{iri}> [] }}" for iri in rival_locals]
    return f"select distinct ?value where {{\n{_lines(lines, '  ')}}}"


def _chain(meaning: Meaning) -> list[str]:
    lines, subject = [], "??this"
    for depth, link in enumerate(meaning.links, 1):
        lines.append(f"{subject} <{link.property}> ?link{depth} .")
        subject = f"?link{depth}"
        for number, (name, term) in enumerate(link.where, 1):
            sign = f"?sign{depth}_{number}"
            lines.append(f"{subject} <{name}> {sign} . filter(str({sign}) = {_string(term.value)})")
    return [*lines, f"{subject} <{meaning.property}> ?value ."]


def _string(text: str) -> str:
    """The converter replaces `??this` wherever it stands."""
    return json.dumps(text, ensure_ascii=False).replace("?", "\\u003F")


def _lines(lines: list[str], indent: str) -> str:
    return "".join(f"{indent}{line}\n" for line in lines)
