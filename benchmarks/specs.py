"""Time writing the RML and the template, and running them in the real engines. Prints the tables of docs/specs.md.

python benchmarks/specs.py

Needs ../shared, a JDK and Maven, and GNU time at /usr/bin/time.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.converting import write_booking
from benchmarks.processes import measure
from st4rt_annot.specs.rml import render_rml
from st4rt_annot.specs.sssom import render_sssom
from st4rt_annot.specs.template import render_template
from tests.specs.cases import lifted, project_and_messages, write_specs
from tests.specs.engines import mapping_template_classpath, rmlmapper_classpath


def rendering(render, *arguments):
    times = []
    for _ in range(3):
        start = time.process_time()
        (text,) = render(*arguments).files.values()
        times.append(time.process_time() - start)
    return f"{min(times):.2f} s, {len(text) / 1e6:.1f} MB"


def writing():
    print("| Schema | Types | RML | Template | SSSOM |\n|---|--:|--:|--:|--:|")
    for name in ("cases/st4rt-fsm", "standards/siri", "standards/datex2-v3", "standards/netex"):
        project = project_and_messages(name)[0]
        cells = [rendering(render, project.plan) for render in (render_rml, render_template)]
        cells.append(rendering(render_sssom, project.mapping, project.schema))
        print(f"| {Path(name).name} | {len(project.plan.types):,} | {' | '.join(cells)} |", flush=True)


def running(scratch):
    def java(classpath, *arguments):
        cost = measure("java", "-cp", os.pathsep.join(map(str, classpath)), *arguments)
        return f"{cost.cpu:.0f} s, {cost.megabytes:,.0f} MB"

    print("| Mapping | Message, kB | RMLMapper | mapping-template |\n|---|--:|--:|--:|")
    message, graph = scratch / "message.xml", scratch / "graph.ttl"
    real = [(name, None) for name in ("cases/st4rt-fsm", "standards/siri", "standards/netex")]
    for number, (name, megabytes) in enumerate([*real, ("prebooking", 0.5), ("prebooking", 2)]):
        project, samples = project_and_messages(name)
        specs = write_specs(project, scratch / str(number))
        write_booking(message, megabytes) if megabytes else shutil.copy(samples[0], message)
        graph.write_text(lifted(specs, message), encoding="utf-8")
        lifting = java(rmlmapper_classpath(), "RunRmlMapper", specs / "lifting.rml.ttl", scratch)
        lowering = java(
            mapping_template_classpath(), "RunMappingTemplate", specs / "lowering.vm", graph, scratch / "out"
        )
        print(f"| {Path(name).name} | {message.stat().st_size / 1000:,.0f} | {lifting} | {lowering} |", flush=True)


if __name__ == "__main__":
    writing()
    print()
    with tempfile.TemporaryDirectory() as folder:
        running(Path(folder))
