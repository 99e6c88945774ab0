import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import cast

import click
import msgspec

from st4rt_annot.cli.options import FILE, FOLDER, NEW_FILE, NEW_FOLDER
from st4rt_annot.console import log
from st4rt_annot.convert.batches import STANDARD_INPUT, find_messages, numbered, outputs_for
from st4rt_annot.convert.conversion import Conversion, convert_message
from st4rt_annot.convert.files import Input, name_of, read_whole
from st4rt_annot.convert.standard import Standard, read_graph
from st4rt_annot.errors import InputError
from st4rt_annot.output import replacing

_RDF_SUFFIXES = (".ttl", ".nt", ".trig", ".nq", ".rdf", ".jsonld")
_INPUT = click.Path(exists=True, allow_dash=True, path_type=Path)
_MESSAGES = click.argument("messages", metavar="XML...", nargs=-1, required=True, type=_INPUT)
_OUT = click.option("--out", type=NEW_FOLDER, help="Write a file for each message here, and none to standard output.")
_ROOT = click.option("--root", metavar="ELEMENT", help="The root element to write, where the classes leave it open.")
_CHECK = click.option("--check", is_flag=True, help="Also validate against the XSDs; exit with 1 if invalid.")


@click.command()
@click.argument("spec", type=FILE)
@_MESSAGES
@_OUT
@_CHECK
def lift(spec: Path, messages: tuple[Path, ...], out: Path | None, check: bool) -> None:
    """Turn XML messages into RDF, as Turtle.

    SPEC is the specs/spec.json of their standard. An XML is a message, a folder of them, or - for standard input.
    """
    standard = Standard.open(spec)

    def one(message: Input, target: Path | None) -> bool:
        if check and not (isinstance(message, Path) and message.is_file()):  # a pipe can be read only once
            message = read_whole(message)[0]
        with _writer(target) as write:
            _warn(standard.lift_to(message, write))
        return not check or _is_valid(name_of(message), standard.check(message))

    sys.exit(_each(one, outputs_for(find_messages(messages, out), out, ".ttl")))


@click.command()
@click.argument("spec", type=FILE)
@click.argument("rdf", type=_INPUT)
@_OUT
@_ROOT
@_CHECK
def lower(spec: Path, rdf: Path, out: Path | None, root: str | None, check: bool) -> None:
    """Turn RDF into an XML message.

    RDF is Turtle, N-Triples, RDF/XML or JSON-LD: a file, a folder of them, or - for standard input.
    """
    standard = Standard.open(spec)
    root, graphs = standard.root_named(root), find_messages([rdf], out, _RDF_SUFFIXES)
    if len(graphs) > 1 and not out:
        raise InputError(f"holds {len(graphs)} RDF files", cure="Name a folder for the messages with --out.", file=rdf)
    jobs = outputs_for(graphs, out, ".xml")
    taken = {target for _, target in jobs}

    def one(source: Input, target: Path | None) -> bool:
        graph = read_graph(source)
        results = standard.lower_all(graph, root) if target else [standard.lower(graph, root)]
        paths = numbered(target, len(results), taken, graph.file) if target else [None]
        is_valid = True
        for lowered, path in zip(results, paths, strict=True):
            with _writer(path) as write:
                write(lowered.xml)
            _warn([*lowered.warnings, *(f"{graph.file}: required but empty: {member}" for member in lowered.missing)])
            is_valid &= not check or _is_valid(graph.file, standard.check(lowered.xml.encode()))
        return is_valid

    sys.exit(_each(one, jobs))


@click.command()
@click.argument("from_spec", type=FILE)
@click.argument("to_spec", type=FILE)
@_MESSAGES
@_OUT
@_ROOT
@click.option("--strict", is_flag=True, help="Also fail if a value does not arrive.")
@click.option("--report", type=NEW_FILE, help="Write what is lost, missing and invalid to this file, as JSON.")
def convert(
    from_spec: Path,
    to_spec: Path,
    messages: tuple[Path, ...],
    out: Path | None,
    root: str | None,
    strict: bool,
    report: Path | None,
) -> None:
    """Turn messages of one standard into another.

    Names each value that did not arrive and each required member that stayed empty. The exit status is 1 if a
    result is invalid against the target's XSDs; with --out, such a result is saved as NAME.xml.invalid.
    """
    if (
        report
        and report.exists()
        and (report.suffix.lower() == ".xml" or any(map(report.samefile, (from_spec, to_spec))))
    ):
        raise InputError("would be replaced by the report", cure="Give --report a file of its own.", file=report)
    source, target = Standard.open(from_spec), Standard.open(to_spec)
    root, entries = target.root_named(root), []

    def record(message: Input, result: Conversion) -> None:
        if report:
            written = {name: part for name, part in msgspec.to_builtins(result).items() if name != "xml"}
            entries.append({"message": name_of(message), "valid": result.is_valid, **written})

    def one(message: Input, path: Path | None) -> bool:
        try:
            result = convert_message(source, target, message, root)
        except InputError as error:
            record(message, Conversion(None, [], [], [error.problem], []))
            raise
        record(message, result)
        invalid = path and path.with_name(path.name + ".invalid")
        fresh, stale = (path, invalid) if result.is_valid else (invalid, path)
        if result.xml is not None:
            with _writer(fresh) as write:
                write(result.xml)
        if stale:
            stale.unlink(missing_ok=True)
        _warn(result.warnings)
        if findings := [f"  {line}" for line in _findings(result)]:
            log.info("\n".join([f"{name_of(message)}:", *findings]))
        return result.is_valid and not (strict and result.lost)

    status = _each(one, outputs_for(find_messages(messages, out), out, ".xml"))
    if report:
        with _writer(report) as write:
            write(json.dumps({"format": 1, "messages": entries}, indent=1, ensure_ascii=False) + "\n")
    sys.exit(status)


@click.command()
@click.argument("spec_a", type=FILE)
@click.argument("spec_b", type=FILE)
@click.argument("pairs_dir", type=FOLDER)
def validate(spec_a: Path, spec_b: Path, pairs_dir: Path) -> None:
    """Convert pairs of equivalent messages both ways and compare by meaning.

    The two messages of a pair have one name in two folders (a/x.xml, b/x.xml), one stem (x.a.xml, x.b.xml), or a
    folder of their own. The exit status is 1 if a result is invalid or differs from its counterpart.
    """
    from st4rt_annot.convert import pairs

    comparisons = pairs.validate(Standard.open(spec_a), Standard.open(spec_b), pairs_dir)
    for comparison in comparisons:
        source, expected = (path.relative_to(pairs_dir) for path in (comparison.source, comparison.expected))
        _warn(comparison.conversion.warnings)
        click.echo(f"{'pass' if comparison.passed else 'FAIL'}  {source} -> {expected}")
        for line in (*(f"differs: {line}" for line in comparison.differences), *_findings(comparison.conversion)):
            click.echo(f"      {line}")
    passed = sum(comparison.passed for comparison in comparisons)
    click.echo(f"{passed} of {len(comparisons)} conversions pass.")
    sys.exit(int(passed < len(comparisons)))


def _findings(result: Conversion) -> Iterator[str]:
    yield from (f"did not arrive: {lost}" for lost in result.lost)
    yield from (f"required but empty: {path}" for path in result.missing)
    yield from (f"invalid result: {error}" for error in result.errors)


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        log.warning(warning)


def _is_valid(file: str, errors: list[str]) -> bool:
    for error in errors:
        log.info(f"{file}: invalid: {error}")
    return not errors


def _each(handle: Callable[[Input, Path | None], bool], jobs: list[tuple[Path, Path | None]]) -> int:
    """Go through all the files, even if one cannot be read, and return the exit status."""
    status = 0
    for path, target in jobs:
        try:
            source = cast("Input", sys.stdin.buffer) if path == STANDARD_INPUT else path
            status = max(status, int(not handle(source, target)))
        except InputError as error:
            click.echo(f"error: {error}", err=True)
            status = 2
    return status


@contextmanager
def _writer(target: Path | None) -> Iterator[Callable[[str], object]]:
    with replacing(target) if target else nullcontext(sys.stdout.buffer) as file:
        yield lambda text: file.write(text.encode())  # UTF-8, whatever the terminal's encoding
        file.flush()
