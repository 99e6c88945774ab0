"""Time every command as a whole process, the Python API and the peers, and print the tables of docs/speed.md.

python benchmarks/speed.py [xjc] [coma] [netex] [commands] [api] [terms]

Needs ../shared, a JDK, Maven, GNU time at /usr/bin/time, and the extras `test` and `benchmark`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from lxml import etree

import st4rt_annot
from benchmarks.made_up import write_ontology, write_standard
from benchmarks.processes import ENVIRONMENT, ST4RT_ANNOT, Cost, measure, medians, print_row, print_table
from tests import jvm
from tests.support import REPOSITORY, SHARED, standard

FIFTY_THOUSAND_TERMS = 42  # the scale of the made-up ontology


def with_ontology(name, of="cases/st4rt-fsm"):
    return standard(name) | {"ontology": standard(of)["ontology"]}


def made_up(folder, scale, ontology_scale=None):
    schema, message = write_standard(folder, scale)
    return {"schema": [schema], "samples": [message], "ontology": [write_ontology(folder, ontology_scale or scale)]}


def sized_inputs(scratch):
    return {
        "Darwin": with_ontology("standards/darwin"),
        "SIRI": with_ontology("standards/siri"),
        "NeTEx": with_ontology("standards/netex", "cases/netex-transmodel"),
        "Made up, 1x": made_up(scratch, 1),
        "Made up, 10x": made_up(scratch, 10),
    }


def emptied(folder):
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def annotate(files, folder, *, cold):
    """Into a new `folder`/out. The model is on disk in any case."""
    cache = emptied(folder / "cache") if cold else folder / "cache"
    options = [word for path in files["ontology"] for word in ("--ontology", path)]
    options += [word for path in files["samples"] for word in ("--sample", path)]
    command = [ST4RT_ANNOT, "annotate", *files["schema"], *options, "--out", emptied(folder / "out")]
    return measure(*command, ST4RT_ANNOT_CACHE=str(cache))


def generate(folder, *, anew):
    out = emptied(folder / "generated") if anew else folder / "generated"
    return measure(ST4RT_ANNOT, "generate", folder / "out/mapping.yaml", "--out", out)


def xjc(scratch):
    print_table("Wall s", "xjc 2.3", "xjc 4.0", "`generate`", "`generate`, no change", "`--help`")
    for name in ("siri", "ojp", "transxchange"):
        files, folder = with_ontology(f"standards/{name}"), scratch / name
        annotate(files, folder, cold=False)

        def peer(jaxb, files=files, out=folder / "xjc"):
            emptied(out).mkdir()
            classpath = os.pathsep.join(map(str, jvm.jars(jvm.XJC[jaxb], *jvm.JAXB[jaxb])))
            main = ["java", "-cp", classpath, "com.sun.tools.xjc.XJCFacade"]
            return measure(*main, "-quiet", "-extension", "-d", out, *files["schema"])

        old, new, *ours = medians(
            lambda: peer("javax"),
            lambda: peer("jakarta"),
            lambda folder=folder: generate(folder, anew=True),
            lambda folder=folder: generate(folder, anew=False),
            lambda: measure(ST4RT_ANNOT, "--help"),
        )
        cells = (f"{cost.wall:.2f} ({min(old.wall, new.wall) / cost.wall:.1f}x)" for cost in ours)
        print_row(name, f"{old.wall:.2f}", f"{new.wall:.2f}", *cells)


def coma(scratch):
    files = standard("cases/st4rt-fsm")
    peer, cold, warm = medians(
        lambda: measure(sys.executable, REPOSITORY / "benchmarks/coma.py", SHARED / "cases/st4rt-fsm"),
        lambda: annotate(files, scratch, cold=True),
        lambda: annotate(files, scratch, cold=False),
        rounds=3,
    )
    compare("FSM", ("COMA", peer), ("`annotate`, caches empty", cold), ("`annotate`, caches warm", warm))


def netex(scratch):
    files = with_ontology("standards/netex", "cases/netex-transmodel")
    peer = measure(sys.executable, "-c", "import sys, xmlschema; xmlschema.XMLSchema(sys.argv[1])", *files["schema"])
    compare("NeTEx", ("xmlschema, loading", peer), ("`annotate`, caches empty", annotate(files, scratch, cold=True)))


def compare(title, *runs):
    print_table(title, "Wall s", "CPU s", "Peak MB")
    peer = runs[0][1]
    for name, cost in runs:
        pairs = ((cost.wall, peer.wall), (cost.cpu, peer.cpu))
        cells = (f"{own:.1f}" + f" ({theirs / own:.1f}x)" * (cost is not peer) for own, theirs in pairs)
        print_row(name, *cells, f"{cost.megabytes:.0f}")


def terms(scratch):
    print_table("Terms in the ontology", "Wall s", "Peak MB")
    for scale in (1, 10, FIFTY_THOUSAND_TERMS):
        files = made_up(scratch, 1, scale)
        cost = annotate(files, scratch, cold=True)
        count = files["ontology"][0].read_text().count(" a owl:")
        print_row(f"{count:,}", f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


def largest_sample(files):
    return max(files["samples"], key=lambda path: path.stat().st_size)


def write_questions(message, folder):
    """Columns and a model, made of a message, to learn from and to ask about."""
    columns, triples = defaultdict(list), {}
    for element in etree.parse(message).getroot().iterdescendants(etree.Element):
        name = etree.QName(element).localname
        triples[etree.QName(element.getparent()).localname, "has", name] = None
        if (element.text or "").strip():
            columns[name].append(element.text)
        for attribute, value in element.items():
            columns[attribute].append(value)
    lines = (json.dumps({"label": name, "values": values}) + "\n" for name, values in columns.items())
    (folder / "columns.jsonl").write_text("".join(lines))
    (folder / "model.json").write_text(json.dumps({"triples": list(triples)[:20], "mapped": []}))


def until_served(mapping, cache):
    """From the start of `review` until it prints its address."""
    start, variables = time.perf_counter(), ENVIRONMENT | {"ST4RT_ANNOT_CACHE": str(cache)}
    command = [ST4RT_ANNOT, "review", mapping, "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=variables
    ) as server:
        assert any("http://" in line for line in server.stdout)
        wall, status = time.perf_counter() - start, Path(f"/proc/{server.pid}/status").read_text()
        server.terminate()
    return Cost(wall, 0, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024, 0)


def costs_of_commands(files, folder):
    out, message, knowledge = folder / "out", largest_sample(files), folder / "knowledge"
    mapping, spec = out / "mapping.yaml", out / "specs/spec.json"

    def run(*arguments, **options):
        # A real sample may be invalid, which a command tells with status 1 after it has done all its work.
        return measure(ST4RT_ANNOT, *arguments, statuses=(0, 1), ST4RT_ANNOT_CACHE=str(folder / "cache"), **options)

    yield "`annotate`, caches empty", annotate(files, folder, cold=True)
    yield "`annotate`, caches warm", annotate(files, folder, cold=False)
    yield "`review`, until it serves", until_served(mapping, folder / "cache")
    yield "`generate`", generate(folder, anew=True)
    yield "`generate`, no change", generate(folder, anew=False)
    yield "`check` the mapping", run("check", mapping)
    yield "`check` the Java", run("check", out / "java", "--ontology", files["ontology"][0])
    yield "`lift`", run("lift", spec, message, output=folder / "message.ttl")
    yield "`lower`", run("lower", spec, folder / "message.ttl")
    yield "`convert`", run("convert", spec, spec, message)
    for side in "ab":
        (folder / "pairs" / side).mkdir(parents=True)
        shutil.copy(message, folder / "pairs" / side)
    yield "`validate`", run("validate", spec, spec, folder / "pairs")
    yield "`sssom`", run("sssom", out / "specs/mapping.sssom.tsv", "--into", mapping)
    yield "`init maven`", run("init", "maven", "--project", folder, "--mapping", mapping)
    yield "`inputs`", run("inputs", mapping)
    mapping.write_text(re.sub(r"status: accepted", "status: confirmed", mapping.read_text()))
    write_questions(message, folder)
    yield "`learn`", run("learn", mapping, folder / "columns.jsonl", folder / "model.json", "--into", knowledge)
    yield "`recommend`", run("recommend", "--knowledge", knowledge, folder / "model.json")
    yield "`label`", run("label", "--knowledge", knowledge, folder / "columns.jsonl")
    yield "`vectors train`", run("vectors", "train", *files["schema"], "--out", folder / "vectors.bin")


def commands(scratch):
    inputs, rows = sized_inputs(scratch), defaultdict(list)
    for number, files in enumerate(inputs.values()):
        for name, cost in costs_of_commands(files, scratch / str(number)):
            rows[name].append(f"{cost.wall:.2f} ({cost.megabytes:.0f})")
    print_table("Wall s (peak MB)", *inputs)
    print_row("Message, kB", *(f"{largest_sample(files).stat().st_size / 1000:.0f}" for files in inputs.values()))
    for name, cells in rows.items():
        print_row(name, *cells)
    print_table("`evaluate`", "Wall s", "Peak MB")
    for case in ("gtfs-linkedgtfs", "st4rt-fsm", "netex-transmodel"):
        cost = measure(ST4RT_ANNOT, "evaluate", SHARED / "cases" / case, ST4RT_ANNOT_CACHE=str(scratch / case))
        print_row(case, f"{cost.wall:.1f}", f"{cost.megabytes:.0f}")


def calls(files, folder):
    """Each function of the API, in an order in which each finds what it needs."""
    out, message = folder / "out", largest_sample(files)
    inputs = {"ontologies": files["ontology"], "samples": files["samples"]}
    yield "`annotate`", lambda: st4rt_annot.annotate(files["schema"], out=emptied(out), **inputs)
    yield "`generate`", lambda: st4rt_annot.generate(out / "mapping.yaml", emptied(folder / "generated"))
    yield "`generate`, no change", lambda: st4rt_annot.generate(out / "mapping.yaml", folder / "generated")
    yield "`check`", lambda: st4rt_annot.check([out / "mapping.yaml"])
    yield "`Standard.open`", lambda: st4rt_annot.Standard.open(out / "specs/spec.json")
    opened = st4rt_annot.Standard.open(out / "specs/spec.json")
    yield "`lift`", lambda: opened.lift(message)
    turtle = opened.lift(message).turtle.encode()
    yield "`lower`", lambda: opened.lower(turtle)
    yield "`convert`", lambda: st4rt_annot.convert_message(opened, opened, message)


def api(scratch):
    os.environ["ST4RT_ANNOT_CACHE"] = str(scratch / "cache")
    inputs, rows = sized_inputs(scratch), defaultdict(list)
    for number, files in enumerate(inputs.values()):
        for name, call in calls(files, scratch / str(number)):
            call()
            start = time.perf_counter()
            call()
            rows[name].append(f"{(time.perf_counter() - start) * 1000:,.0f}")
    print_table("Second call, ms", *inputs)
    for name, cells in rows.items():
        print_row(name, *cells)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (xjc, coma, netex, commands, api, terms)}
    with tempfile.TemporaryDirectory() as first:  # fetches the model, and writes the bytecode
        annotate(standard("cases/gtfs-linkedgtfs"), Path(first), cold=True)
    for chosen in sys.argv[1:] or tables:
        with tempfile.TemporaryDirectory() as scratch_folder:
            tables[chosen](Path(scratch_folder))
