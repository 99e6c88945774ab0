"""Run compiled classes through real JAXB and a stand-in for the ST4RT converter, whose jar is not published.

The stand-in (in converter/) was written from the converter's observed behaviour. Its queries run in the RDF4J that the
converter was observed with.
"""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from st4rt_annot.locations import TEMPLATES
from tests.jvm import JAXB, jars, java, javac

_LIBRARIES = (
    "org.eclipse.rdf4j:rdf4j-repository-sail:3.7.7",
    "org.eclipse.rdf4j:rdf4j-sail-memory:3.7.7",
    "org.eclipse.rdf4j:rdf4j-rio-turtle:3.7.7",
    "org.eclipse.rdf4j:rdf4j-rio-ntriples:3.7.7",
    "org.javassist:javassist:3.29.2-GA",
    "org.slf4j:slf4j-nop:1.7.36",
)


class Compiled(NamedTuple):
    classpath: list[Path]  # the first is the folder of the classes
    resources: Path
    packages: str  # as JAXBContext takes them, with colons between
    jaxb: str = "javax"


class Trip(NamedTuple):
    marshalled: bytes  # by JAXB alone
    graph: bytes  # N-Triples
    lowered: bytes


def round_trips(jobs):
    """A Trip for each pair of a Compiled and a message's path, all in one JVM."""
    return _trips(_run([("trip", compiled, message) for compiled, message in jobs]))


def built_trips(jobs):
    """A Trip for each pair of a Compiled and the name of a Supplier that builds the message's objects."""
    return _trips(_run([("built", compiled, "", supplier) for compiled, supplier in jobs]))


def _trips(outputs):
    suffixes = (".marshalled.xml", ".nt", ".lowered.xml")
    return [Trip(*(out.with_suffix(suffix).read_bytes() for suffix in suffixes)) for out in outputs]


def lowered(jobs):
    """The XML for each Compiled with a graph in Turtle and the qualified name of the root class."""
    outputs = _run([("lower", compiled, _file(graph), root) for compiled, graph, root in jobs])
    return [out.read_bytes() for out in outputs]


def contract_faults(*compiled):
    """Each broken rule of the converter's, with the places that break it."""
    faults = {}
    for out in _run([("contract", own, _file("\n".join(_class_names(own)).encode())) for own in compiled]):
        for line in out.read_text().splitlines():
            rule, place = line.split("\t")
            faults.setdefault(rule, []).append(place)
    return faults


def _class_names(compiled):
    folder = compiled.classpath[0]
    for package in compiled.packages.split(":"):
        for file in folder.joinpath(*package.split(".")).rglob("[!p]*.class"):
            yield ".".join(file.relative_to(folder).with_suffix("").parts)


@cache
def _scratch():
    folder = Path(tempfile.mkdtemp(prefix="st4rt-annot-stand-in-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _file(content):
    path = Path(tempfile.mkdtemp(dir=_scratch()), "input")
    path.write_bytes(content)
    return path


@cache
def _classpath(jaxb):
    folder = _scratch() / jaxb
    folder.mkdir()
    for source in Path(__file__).with_name("converter").glob("*.java"):
        (folder / source.name).write_text(source.read_text().replace("javax.xml.bind", f"{jaxb}.xml.bind"))
    libraries = [*jars(*JAXB[jaxb]), *jars(*_LIBRARIES)]
    return [javac([folder, TEMPLATES / "java/converter"], folder / "classes", libraries, release=17), *libraries]


def _run(jobs):
    folder = Path(tempfile.mkdtemp(dir=_scratch()))
    outputs = [folder / str(number) for number in range(len(jobs))]
    lines = (
        "\t".join(map(str, (action, compiled.packages, compiled.resources, source, out, *more)))
        for (action, compiled, source, *more), out in zip(jobs, outputs, strict=True)
    )
    classes = dict.fromkeys(path for job in jobs for path in job[1].classpath)
    listing = _file("\n".join(lines).encode())
    java("standin.Main", listing, classpath=[*classes, *_classpath(jobs[0][1].jaxb)], options=["-Xmx2g"])
    return outputs
