"""Time lift and lower beside xmlschema and RMLMapper, and print the tables of docs/converting.md.

python benchmarks/converting.py [messages] [start] [large]

Needs ../shared and GNU time at /usr/bin/time; `large` also needs prlimit, a JDK, Maven and 7 GB of memory.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
import warnings
from copy import deepcopy
from pathlib import Path

import xmlschema
from lxml import etree

sys.path.insert(0, str(Path(__file__).parent.parent))

from st4rt_annot.convert.standard import Standard, read_graph
from st4rt_annot.project import open_project
from st4rt_annot.specs.rml import render_rml
from tests.convert.messages import spec_file, spec_for
from tests.support import REPOSITORY, standard

COMMAND = [sys.executable, "-m", "st4rt_annot"]
REVIEWED = {"cases/st4rt-fsm": "fsm", "standards/tap-tsi-918": "918"}
UNREVIEWED = ["standards/darwin", "standards/datex2-v3", "standards/ojp", "standards/siri", "standards/transxchange"]
RML_SECONDS = 200  # of CPU, after which the engine is stopped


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
    print(f"| {' | '.join(cells)} |", flush=True)


def messages(scratch):
    print("| Samples | Mean kB | Lifts per s | decode | `lift` | encode | `lower`, parsed | `lower`, Turtle |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name in (*REVIEWED, *UNREVIEWED):
        message_row(name, scratch)


def process(command, scratch, limit=None):
    """CPU seconds and peak MB of a whole process, and whether it finished within the limit."""
    stopper = ["prlimit", f"--cpu={limit}"] if limit else []
    timed = ["/usr/bin/time", "-q", "-o", scratch / "time", "-f", "%U %S %M", *stopper, *command]
    done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    user, system, peak = map(float, (scratch / "time").read_text().split())
    assert done.returncode == 0 or (limit and user + system > limit - 2), done.stderr
    return user + system, peak / 1024, done.returncode == 0


def start(scratch):
    print("| Spec | MB | `lift` as a process, CPU s | Peak MB |\n|---|--:|--:|--:|")
    for name in ("cases/st4rt-fsm", "standards/siri", "standards/netex"):
        spec, sample = spec_of(name, scratch), standard(name)["samples"][0]
        cpu, peak, _ = min(process([*COMMAND, "lift", spec, sample], scratch) for _ in range(5))
        print(f"| {Path(name).name} | {spec.stat().st_size / 1e6:.1f} | {cpu:.2f} | {peak:.0f} |", flush=True)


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
    print("| Document, MB | `lift`, CPU s | Peak MB | RMLMapper, CPU s | Peak MB | Ratio |\n|--:|--:|--:|--:|--:|--:|")
    for megabytes, limit in ((5, RML_SECONDS), (50, RML_SECONDS), (100, None)):
        write_booking(message, megabytes)
        cpu, peak, _ = process([*COMMAND, "lift", spec, message], scratch)
        theirs = "| | |"
        if limit:
            their_cpu, their_peak, finished = process(engine, scratch, limit)
            over = "" if finished else "over "
            theirs = f"{over}{their_cpu:.0f} | {over}{their_peak:.0f} | {over}{their_cpu / cpu:.0f} |"
        print(f"| {message.stat().st_size / 1e6:.1f} | {cpu:.1f} | {peak:.0f} | {theirs}", flush=True)


if __name__ == "__main__":
    tables = {"messages": messages, "start": start, "large": large}
    for table in sys.argv[1:] or tables:
        with tempfile.TemporaryDirectory() as folder:
            tables[table](Path(folder))
        print()
