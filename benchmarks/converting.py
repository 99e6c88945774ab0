"""Time lift and lower beside xmlschema and RMLMapper, and print the tables of docs/converting.md.

python benchmarks/converting.py [messages] [large]

Needs ../shared and GNU time at /usr/bin/time; `large` also needs prlimit, a JDK, Maven and 7 GB of memory.
"""

import io
import os
import sys
import tempfile
import time
import warnings
from copy import deepcopy
from pathlib import Path

import xmlschema
from lxml import etree

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.processes import ST4RT_ANNOT, measure, print_row, print_table
from st4rt_annot import Standard, read_graph
from st4rt_annot.project import open_project
from st4rt_annot.specs.rml import render_rml
from tests.convert.messages import spec_file, spec_for
from tests.support import REPOSITORY, standard

REVIEWED = {"cases/st4rt-fsm": "fsm", "standards/tap-tsi-918": "918"}
UNREVIEWED = ["standards/darwin", "standards/datex2-v3", "standards/ojp", "standards/siri", "standards/transxchange"]
RML_SECONDS = 200  # of CPU, after which the engine is stopped
STOPPED = (137, 152)  # the exit statuses that it then has


def spec_of(name, scratch):
    folder = scratch / Path(name).name
    if name in REVIEWED:
        return spec_file(REPOSITORY / f"examples/fsm-918/{REVIEWED[name]}.mapping.yaml", folder / "spec.json")
    schemas = standard(name)["schema"]
    return spec_for(folder, schemas, etree.parse(schemas[0]).getroot().get("targetNamespace", ""))


def seconds(*jobs):
    """The CPU time of one call of each job: the best of five rounds, in which the jobs take turns."""
    best = [float("inf")] * len(jobs)
    for _ in range(5):
        for number, job in enumerate(jobs):
            calls, start = 0, time.process_time()
            while (spent := time.process_time() - start) < 0.15:
                job()
                calls += 1
            best[number] = min(best[number], spent / calls)
    return best


def message_row(name, scratch):
    ours, files = Standard.open(spec_of(name, scratch)), standard(name)
    with warnings.catch_warnings(action="ignore"):
        theirs = xmlschema.XMLSchema(files["schema"][0], validation="lax", allow="local")
    contents = [path.read_bytes() for path in files["samples"]]
    graphs = [ours.lift(content).turtle.encode() for content in contents]

    def decode(content):
        return theirs.decode(io.BytesIO(content), validation="skip")

    decoded = [(theirs.maps.elements[etree.fromstring(content).tag], decode(content)) for content in contents]
    parsed = [read_graph(graph) for graph in graphs]
    times = seconds(
        lambda: [ours.lift(content) for content in contents],
        lambda: [decode(content) for content in contents],
        lambda: [ours.lower(graph) for graph in parsed],
        lambda: [ours.lower(graph) for graph in graphs],
        lambda: [element.encode(data, validation="skip") for element, data in decoded],
    )
    lift, decoding, lower, from_text, encoding = (spent * 1000 / len(contents) for spent in times)
    cells = (
        Path(name).name + (" (reviewed)" if name in REVIEWED else ""),
        f"{sum(map(len, contents)) / len(contents) / 1000:.0f}",
        f"{1000 / lift:,.0f}",
        f"{decoding:.1f}",
        f"{lift:.2f} ({decoding / lift:.1f}x)",
        f"{encoding:.1f}",
        *(f"{spent:.2f} ({encoding / spent:.1f}x)" for spent in (lower, from_text)),
    )
    print_row(*cells)


def messages(scratch):
    print_table("Samples", "Mean kB", "Lifts per s", "decode", "`lift`", "encode", "`lower`, parsed", "`lower`, Turtle")
    for name in (*REVIEWED, *UNREVIEWED):
        message_row(name, scratch)


def write_booking(path, megabytes):
    """The family booking of the examples, with its segments repeated."""
    root = etree.parse(REPOSITORY / "schemas/prebooking/messages/family.xml").getroot()
    journey = root.find("{*}Path")
    segments = list(journey)
    size = len(etree.tostring(journey))
    journey.extend(deepcopy(segment) for _ in range(int(megabytes * 1.1e6 / size)) for segment in segments)
    path.write_bytes(etree.tostring(root))


def large(scratch):
    from tests.specs.engines import rmlmapper_classpath

    mapping = REPOSITORY / "examples/booking/prebooking.mapping.yaml"
    spec, rules, message = spec_file(mapping, scratch / "spec.json"), scratch / "rml.ttl", scratch / "message.xml"
    rules.write_text(render_rml(open_project(mapping).plan).files["specs/lifting.rml.ttl"])
    engine = ["java", "-cp", os.pathsep.join(map(str, rmlmapper_classpath())), "RunRmlMapper", rules, scratch]
    print_table("Document, MB", "`lift`, CPU s", "Peak MB", "RMLMapper, CPU s", "Peak MB", "Ratio")
    for megabytes, limit in ((5, RML_SECONDS), (50, RML_SECONDS), (100, None)):
        write_booking(message, megabytes)
        ours, theirs = measure(ST4RT_ANNOT, "lift", spec, message), ("", "", "")
        if limit:
            cost = measure("prlimit", f"--cpu={limit}", *engine, statuses=(0, *STOPPED))
            figures = (cost.cpu, cost.megabytes, cost.cpu / ours.cpu)
            theirs = (f"{'over ' * bool(cost.status)}{figure:.0f}" for figure in figures)
        print_row(f"{message.stat().st_size / 1e6:.1f}", f"{ours.cpu:.1f}", f"{ours.megabytes:.0f}", *theirs)


if __name__ == "__main__":
    tables = {"messages": messages, "large": large}
    for table in sys.argv[1:] or tables:
        with tempfile.TemporaryDirectory() as folder:
            tables[table](Path(folder))
