"""What knowledge adds to `annotate`: from one standard to the next, and where the names mean nothing.

python benchmarks/knowledge.py [--fit] [--misses]
"""

import argparse
import json
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from choices import fit_choices, show_weights
from knowledge_cases import Standard, case, example, halves, masked
from knowledge_support import cli, table
from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.knowledge import class_votes, evidence
from st4rt_annot.knowledge.folder import read_knowledge
from st4rt_annot.knowledge.hints import Hints
from st4rt_annot.knowledge.model import Traits
from st4rt_annot.matching.evaluation import keys_by_name
from st4rt_annot.matching.shapes import Shapes
from st4rt_annot.ontology.reader import read_ontology
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.schema.samples import observe

ontology_of = cache(read_ontology)


class Trial(Struct, frozen=True, eq=False):
    name: str
    family: str  # a trial is also scored with weights that were fitted without its family
    standard: Standard
    folder: Path  # holds the knowledge
    is_masked: bool


def trials(scratch):
    def trial(name, family, earlier, later, everything=None):
        folder = Path(tempfile.mkdtemp(dir=scratch))
        cli("learn", earlier.saved(folder / "earlier.yaml"), "--into", folder / "knowledge")
        later = later if everything is None else masked(later, folder / "masked", everything)
        return Trial(name, family, later, folder, everything is not None)

    booking = {name: example(f"booking/{name.lower()}.mapping.yaml") for name in ("PreBooking", "Reservation")}
    for one, other in (booking, reversed(booking)):
        yield trial(f"{one} to {other}, the same trips", "booking", booking[one], booking[other])
        earlier, later = halves(booking[one], scratch)[0], halves(booking[other], scratch)[1]
        yield trial(f"{one} to {other}, other trips", "booking", earlier, later)
    fsm, tap = example("fsm-918/fsm.mapping.yaml"), example("fsm-918/918.mapping.yaml")
    yield trial("FSM to 918", "rail", fsm, tap)
    yield trial("918 to FSM", "rail", tap, fsm)
    standards = [(name, "booking", standard) for name, standard in booking.items()]
    for name, family, standard in (
        *standards,
        ("GTFS", "gtfs", case("gtfs-linkedgtfs")),
        ("TED", "ted", case("ted-f03-epo")),
    ):
        earlier, later = halves(standard, Path(tempfile.mkdtemp(dir=scratch)))
        yield trial(f"{name}, member names", family, earlier, later, everything=False)
        yield trial(f"{name}, all names and the order", family, earlier, later, everything=True)


@cache
def opened(trial):
    settings = trial.standard.mapping.settings
    schema = read_schema(settings.schemas, ())
    return Shapes(schema, ()), ontology_of(settings.ontologies), observe(schema, settings.samples)


def scored_answers(trial):
    """All that has a counterpart. Where names are masked, only the members that have values in the messages."""
    shapes, _, observed = opened(trial)
    keys = keys_by_name(shapes.schema)
    routes = {route[-size:] for route in observed.routes for size in range(1, 5)}
    with_values = {key for key, value in shapes.values.items() if (key, *(step.key for step in value.path)) in routes}
    answers = {name: right for name, right in trial.standard.answers.items() if right}
    return {name: right for name, right in answers.items() if not trial.is_masked or with_values & set(keys[name])}


def annotated(trial, with_knowledge, show_misses=False):
    """How many have the right target first, the whole chain first, are accepted, and are accepted wrongly."""
    settings, out = trial.standard.mapping.settings, Path(tempfile.mkdtemp(dir=trial.folder))
    options = [part for path in settings.ontologies for part in ("--ontology", path)]
    options += [part for path in settings.samples for part in ("--sample", path)]
    options += ["--knowledge", trial.folder / "knowledge"] * with_knowledge
    cli("annotate", *settings.schemas, *options, "--out", out)
    entries = [each for each in json.loads((out / "report.json").read_bytes())["entries"] if each["candidates"]]
    entries.sort(key=lambda each: each["candidates"][0]["confidence"])
    by_name = {(each["type"], each["member"] or ""): each for each in entries}
    counts = np.zeros(4, int)
    for name, routes in scored_answers(trial).items():
        if entry := by_name.get(name):
            first, is_accepted = entry["candidates"][0], entry["status"] == "accepted"
            is_right = first["target"] in {route[-1] for route in routes}
            counts += (
                is_right,
                (*first["links"], first["target"]) in routes,
                is_accepted,
                is_accepted and not is_right,
            )
            if show_misses and not is_right:
                print(f"  {trial.name}: {name} wants {sorted(routes)[0][-1]}, has {first}")
    return counts


def variants(sources, random):
    """The knowledge as it is; with gaps, so that doubt is learned; and as bare columns or a graph would give it."""
    (source,) = sources
    yield source
    kept = [each for each in source.precedents if random.random() < 0.5]
    classes = {name: each for name, each in source.classes.items() if random.random() < 0.5}
    yield replace(source, precedents=tuple(kept), classes=classes)
    bare = [replace(each, traits=Traits(profile=each.traits.profile)) for each in source.precedents]
    yield replace(source, precedents=tuple(each for each in bare if random.random() < 0.8), classes={})


def choices_of(trial):
    """For members and for types. The classes around a member are unknown, right, or wrong as a matcher's can be."""
    random, (shapes, ontology, observed) = Random(0), opened(trial)
    keys = keys_by_name(shapes.schema)
    targets = {key: {r[-1] for r in routes} for name, routes in trial.standard.answers.items() for key in keys[name]}
    if trial.family == "rail":  # these mappings leave out the values that the other standard lacks
        targets = {key: set() for key in observed.values} | targets
    classes = {key: min(right) for key, right in targets.items() if right and key in shapes.members}

    def guess(type_id):
        luck = random.random()
        return classes.get(type_id) if luck < 0.6 else random.choice(list(classes.values())) if luck < 0.75 else None

    members, types = [], []
    for source in variants(read_knowledge(trial.folder / "knowledge"), random):
        hints = Hints(shapes, ontology, [source], observed)
        for key, right in targets.items():
            if found := hints.weigher.evidence.get(key):
                offered = [hints.precedents.all[row].meaning.property for row in found.rows]
                held = guess(found.member.type) if found.member.type else None
                members.append(with_none(hints.weigher.features(key, guess(found.member.owner), held), offered, right))
            elif key in shapes.members:
                offered, features = hints.votes.options(key)
                types.append(with_none(features, offered, right))
    return [
        [(*choice, (1 if trial.is_masked else 3) * len(choices) ** -0.7) for choice in choices]
        for choices in (members, types)
    ]


def with_none(features, offered, right):
    answers = [each in right for each in offered]
    return np.vstack([features, np.zeros(features.shape[1])]), np.array([*answers, not any(answers)])


def fitted(chosen):
    """Some features rest on the weights, so the fit is repeated."""
    members, types = evidence.WEIGHTS, class_votes.WEIGHTS
    for _ in range(2):
        with using(members, types):
            found = [choices_of(trial) for trial in chosen]
        members, types = (
            fit_choices([c for each in found for c in each[kind]], 1e-3, 0.01, expected(features))
            for kind, features in enumerate((evidence.FEATURES, class_votes.FEATURES))
        )
    return members, types


def expected(features):
    """There is little to fit on, and each feature is known to help."""
    return [-5 if name == "bias" else 2 for name in features]


@contextmanager
def using(members, types):
    with patch.object(evidence, "WEIGHTS", members), patch.object(class_votes, "WEIGHTS", types):
        yield


def speed(trial):
    shapes, ontology, observed = opened(trial)
    start = time.process_time()
    hints = Hints(shapes, ontology, read_knowledge(trial.folder / "knowledge"), observed)
    classes = {key: each.rdf_class for key, each in trial.standard.mapping.decisions.items() if each.rdf_class}
    times = [time.process_time()]
    for recent in ((), tuple(classes)[:3]):
        hints.hints({}, classes, recent)
        times.append(time.process_time())
    print(
        f"{trial.name}: opening, the first call and a later one take", np.round(np.diff([start, *times]) * 1000), "ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print the weights for evidence.py and class_votes.py")
    parser.add_argument("--misses", action="store_true", help="list what is wrong with knowledge")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        everything = list(trials(Path(scratch).resolve()))
        if options.fit:
            for features, weights in zip((evidence.FEATURES, class_votes.FEATURES), fitted(everything), strict=True):
                show_weights(features, weights)
            return
        apart = cache(lambda family: fitted([trial for trial in everything if trial.family != family]))
        rows = {False: [], True: []}
        for trial in everything:
            size, before, after = (
                len(scored_answers(trial)),
                annotated(trial, False),
                annotated(trial, True, options.misses),
            )
            with using(*apart(trial.family)):
                held_out = annotated(trial, True)
            shares = [f"{before[0] / size:.0%} → {after[0] / size:.0%}", f"{held_out[0] / size:.0%}"]
            shares += [
                f"{before[1] / size:.0%} → {after[1] / size:.0%}",
                f"{before[2]} ({before[3]}) → {after[2]} ({after[3]})",
            ]
            rows[trial.is_masked].append([trial.name, size, *shares])
        heads = ["Items", "Right first", "With weights held out", "Whole chain first", "Accepted (wrongly)"]
        table(["From one standard to the next", *heads], rows[False])
        table(["Masked", *heads], rows[True])
        speed(max(everything, key=lambda trial: (trial.family == "rail", len(opened(trial)[0].values))))


if __name__ == "__main__":
    main()
