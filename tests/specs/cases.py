"""Mappings with their messages, on which the engines have to agree with `lift` and `lower`."""

import random
from pathlib import Path

from msgspec.structs import replace

from st4rt_annot.mapping.model import Constant, Decision, Link, Mapping, Meaning, Settings, Term
from st4rt_annot.names import local_of
from st4rt_annot.project import Project, open_project
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.specs.rml import render_rml
from st4rt_annot.specs.spec import render_spec
from st4rt_annot.specs.template import render_template
from tests.support import REPOSITORY, need_shared, run, shared_folders, standard

DEPOT = Path(__file__).with_name("depot")
REFERENCE = "https://example.org/reference#"

FSM_918 = {"fsm": "cases/st4rt-fsm", "918": "standards/tap-tsi-918"}
OWN = ["prebooking", "reservation", "depot"]
REAL = ["cases/st4rt-fsm", "standards/siri", "standards/datex2-v3", *shared_folders("pitfalls")]
# Each with a seed for decisions at random, or with None for its own mapping. That of a real standard decides nothing.
CASES = [
    *((name, None) for name in (*OWN, *FSM_918, *REAL)),
    *((name, 1) for name in ("cases/st4rt-fsm", "standards/siri", "standards/darwin", "standards/transxchange")),
]


def project_and_messages(name):
    if name == "depot":
        return open_project(DEPOT / "mapping.yaml"), sorted(DEPOT.glob("*.xml"))
    if name in OWN:
        project = open_project(REPOSITORY / f"examples/booking/{name}.mapping.yaml")
        return project, list(project.mapping.settings.samples)
    if name in FSM_918:
        need_shared()
        project = open_project(REPOSITORY / f"examples/fsm-918/{name}.mapping.yaml")
        return project, standard(FSM_918[name])["samples"]
    files = standard(name)
    settings = Settings(tuple(files["schema"]), "https://example.org/local#", "org.example")
    return Project(Mapping(Path("mapping.yaml"), settings, {}), read_schema(settings.schemas, ())), files["samples"]


def lifted(specs, message):
    return run("lift", specs / "spec.json", message).stdout


def with_random_decisions(project, seed):
    """Every kind of decision that needs no knowledge of the values. As they are accepted, unfit ones drop out."""
    chance, schema, decisions = random.Random(seed), project.schema, {}
    for key in project.keys:
        if key in schema.types:
            decisions[key] = Decision("accepted", rdf_class=REFERENCE + schema.types[key].name)
            continue
        name = REFERENCE + (local_of(schema.members[key].name) or "text")
        links = tuple(
            Link(REFERENCE + hop) for hop in chance.sample(["via", "with", "at"], chance.choice([0, 0, 1, 2]))
        )
        kinds = {
            15: Decision("accepted", meaning=Meaning(name, links)),
            3: Decision("accepted", flatten=True, flatten_links=links),
            2: Decision("accepted", meaning=Meaning(name), marker=Constant(Meaning(name + "Given"), Term("yes"))),
            1: Decision("accepted", meaning=Meaning(REFERENCE + "shared"), count=Meaning(name + "Count")),
            1.5: Decision(),
            0.3: Decision() if schema.members[key].required else Decision("ignored"),
        }
        (decisions[key],) = chance.choices(list(kinds.values()), list(kinds))
    return Project(replace(project.mapping, decisions=decisions), schema)


def write_specs(project, folder):
    """Returns the folder that holds them."""
    (folder / "specs").mkdir(parents=True)
    for render in (render_spec, render_rml, render_template):
        for name, text in render(project.plan).files.items():
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / "specs"


def specs_and_messages(name, seed, folder):
    project, messages = project_and_messages(name)
    specs = write_specs(project if seed is None else with_random_decisions(project, seed), folder)
    return specs, sorted(messages, key=lambda message: message.stat().st_size)[:4]
