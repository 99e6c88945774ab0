"""Run the real RMLMapper and the real mapping-template, both from Maven Central."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from tests.jvm import jars, java, javac

HERE = Path(__file__).parent
# RMLMapper's own list of dependencies leads outside Maven Central, so those that XML sources need are named here.
_RMLMAPPER = (
    "be.ugent.rml:rmlmapper:6.1.3",
    "be.ugent.idlab.knows:function-agent-java:1.2.1",
    "org.rdfhdt:hdt-api:3.0.5",
    "org.apache.poi:poi:5.2.3",
    "org.apache.poi:poi-ooxml:5.2.3",
    "org.odftoolkit:simple-odf:0.9.0",
    "org.odftoolkit:odfdom-java:0.9.0",
)
_FOR_RMLMAPPER = (
    "net.sf.saxon:Saxon-HE:11.3",
    "org.eclipse.rdf4j:rdf4j-rio-turtle:4.2.1",
    "com.jayway.jsonpath:json-path:2.7.0",
    "com.opencsv:opencsv:5.7.1",
    "org.jsoup:jsoup:1.15.3",
    "commons-lang:commons-lang:2.6",
    "org.slf4j:slf4j-nop:1.7.36",
)
_MAPPING_TEMPLATE = "com.cefriel:mapping-template:2.6.2"


def _with_runner(source, libraries):
    classes = Path(tempfile.mkdtemp(prefix="st4rt-annot-runner-"))
    atexit.register(shutil.rmtree, classes, ignore_errors=True)
    return [javac([HERE / source], classes, libraries, release=17), *libraries]


@cache
def rmlmapper_classpath():
    """For `RunRmlMapper RULES FOLDER`, which lifts the message.xml in the folder to its graph.nt."""
    return _with_runner("RunRmlMapper.java", [*jars(*_RMLMAPPER, alone=True), *jars(*_FOR_RMLMAPPER)])


@cache
def mapping_template_classpath():
    return _with_runner("RunMappingTemplate.java", jars(_MAPPING_TEMPLATE))


def lift_with_rmlmapper(jobs, scratch):
    """The N-Triples for each pair of a rules file and a message, all in one JVM."""
    arguments = []
    for number, (rules, message) in enumerate(jobs):
        folder = scratch / f"rmlmapper-{number}"
        folder.mkdir()
        shutil.copy(message, folder / "message.xml")
        arguments += [rules, folder]
    done = java("RunRmlMapper", *arguments, classpath=rmlmapper_classpath())
    assert not done.stderr, done.stderr[:3000]  # it prints an XPath error and goes on
    return [(folder / "graph.nt").read_bytes() for folder in arguments[1::2]]


def mapping_template(template, graph, output, *options, status=0):
    """Its own command line, which reads a template's path as relative to the working folder."""
    arguments = ["-t", os.path.relpath(template), "-if", "rdf", "-i", graph, "-o", output, *options]
    return java("com.cefriel.template.Main", *arguments, classpath=jars(_MAPPING_TEMPLATE), status=status)


def lower_with_mapping_template(jobs, scratch):
    """The XML for each pair of a template and an RDF file, all in one JVM."""
    outputs = [scratch / f"mapping-template-{number}.xml" for number in range(len(jobs))]
    arguments = [path for job, output in zip(jobs, outputs, strict=True) for path in (*job, output)]
    java("RunMappingTemplate", *arguments, classpath=mapping_template_classpath())
    return [output.read_bytes() for output in outputs]
