"""Findings for people, for scripts and for code scanners."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

import msgspec

from st4rt_annot.checking.findings import RULES, Finding


def as_text(findings: Sequence[Finding]) -> str:
    return "".join(
        f"{found.file}:{found.line}: {found.severity}: {found.cause} [{found.rule}]\n  {found.cure}\n"
        for found in findings
    )


def as_json(findings: Sequence[Finding]) -> str:
    return _dumped({"format": 1, "findings": msgspec.to_builtins(findings, enc_hook=Path.as_posix)})


def as_sarif(findings: Sequence[Finding]) -> str:
    rules = [
        {"id": rule, "shortDescription": {"text": summary}, "defaultConfiguration": {"level": severity}}
        for rule, (severity, summary) in RULES.items()
    ]
    results = [
        {
            "ruleId": found.rule,
            "level": found.severity,
            "message": {"text": f"{found.cause}. {found.cure}"},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": _uri(found.file)},
                        "region": {"startLine": found.line},
                    }
                }
            ],
        }
        for found in findings
    ]
    run = {"tool": {"driver": {"name": "st4rt-annot", "rules": rules}}, "results": results}
    return _dumped({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def _uri(file: Path) -> str:
    """Relative where possible, since scanners match it against the paths of a checkout."""
    absolute, here = file.resolve(), Path.cwd().resolve()
    return quote(absolute.relative_to(here).as_posix()) if absolute.is_relative_to(here) else absolute.as_uri()


def _dumped(document: object) -> str:
    return json.dumps(document, indent=2) + "\n"


FORMATS: dict[str, Callable[[Sequence[Finding]], str]] = {"text": as_text, "json": as_json, "sarif": as_sarif}
