"""The value labeler on the columns of Pham et al. 2016: values only, leaving one source out.

python benchmarks/labeler.py [--fit]
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

import numpy as np
from choices import fit_choices, show_weights
from knowledge_support import CORPORA, SHARED, cli, table

from st4rt_annot.labeler import nearest
from st4rt_annot.labeler.profile import Column, profile_of
from st4rt_annot.labeler.representatives import OneClassMachine, Representatives
from st4rt_annot.schema.reader import read_schema
from st4rt_annot.schema.samples import observe

DOMAINS = ("museum", "soccer", "city", "weather")


def sources_of(domain):
    sources = {}
    with (CORPORA / "labelled-columns" / f"{domain}.jsonl").open(encoding="utf-8") as lines:
        for column in map(json.loads, lines):
            sources.setdefault(column["source"], []).append(column)
    return sources


def reciprocal_rank(label, labels):
    return 1 / (labels.index(label) + 1) if label in labels[:4] else 0


def write_columns(path, columns):
    path.write_text("".join(json.dumps(column) + "\n" for column in columns), encoding="utf-8")
    return path


def through_cli(sources, scratch):
    """The MRR@4 of each way to ask. The folder is learned once, and each source's file is taken out in turn."""
    folder, ranks = scratch / "knowledge", {"default": [], "apart": [], "paper": []}
    scratch.mkdir()
    files = [write_columns(scratch / f"s{number}.jsonl", columns) for number, columns in enumerate(sources.values())]
    cli("learn", *files, "--into", folder)
    for file, columns in zip(files, sources.values(), strict=True):
        (stored,) = (folder / "sources").glob(f"{file.stem}-*.json")
        stored.rename(scratch / "held-out")
        for way, options in (("default", ()), ("apart", ()), ("paper", ("--method", "representatives"))):
            asked = [{"values": each["values"]} for each in columns]
            asked = [each | {"source": str(row)} for row, each in enumerate(asked)] if way == "apart" else asked
            lines = cli(
                "label", "--knowledge", folder, write_columns(scratch / "asked.jsonl", asked), "--json", *options
            )
            answers = (json.loads(line)["labels"] for line in lines.splitlines())
            ranks[way] += map(reciprocal_rank, (each["label"] for each in columns), answers)
        (scratch / "held-out").rename(stored)
    return {way: fmean(found) for way, found in ranks.items()}


def columns_of(sources):
    return [Column(each["label"], profile_of(each["values"]), name) for name in sources for each in sources[name]]


def held_out_tables(sources):
    """For each source: a labeler that knows the others, its columns' features, and which labels are right."""
    known = columns_of(sources)
    for name, columns in sources.items():
        labeler = nearest.NearestColumns([column for column in known if column.table != name])
        features = np.array([labeler.features(profile_of(each["values"], query=True)) for each in columns])
        yield labeler, features, np.array([[label == each["label"] for label in labeler.labels] for each in columns])


def fitted(domains):
    choices = []
    for tables in domains:
        columns = [pair for _, features, right in tables for pair in zip(features, right, strict=True)]
        choices += [(features, right, 1 / len(columns)) for features, right in columns if right.any()]
    return fit_choices(choices, penalty=3e-4, doubt=0.02)


def mrr(tables, weights):
    ranks = []
    for labeler, features, right in tables:
        for scores, answers in zip(labeler.contested(features @ weights), right, strict=True):
            ranks.append(reciprocal_rank(True, answers[np.argsort(-scores, kind="stable")].tolist()))
    return fmean(ranks)


def seconds(job):
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return median(times)


def speed(corpus):
    columns = [column for sources in corpus.values() for column in columns_of(sources)]
    known = [Column(f"{number}", column.profile) for number, column in enumerate((columns * 2)[:1000])]
    asked = Random(0).sample(
        [each["values"] for sources in corpus.values() for t in sources.values() for each in t], 30
    )
    rows = []
    for name, labeler in (("default", nearest.NearestColumns(known)), ("paper's", Representatives(known))):
        for size in (25, 1000):
            each = seconds(lambda: [labeler.rank([values[:size]], 5) for values in asked]) / len(asked)  # noqa: B023
            rows.append([f"Label a column of up to {size} values against 1,000, {name} method", f"{each * 1000:.1f}"])
    for name in ("siri", "netex"):
        folder = SHARED / "standards" / name
        case = json.loads((folder / "case.json").read_bytes())
        schema, samples = read_schema([folder / each for each in case["schema"]], ()), case["samples"]
        reading = seconds(lambda: observe(schema, [folder / each for each in samples]))  # noqa: B023
        rows.append([f"Read the {len(samples)} samples of {name}, its schema already loaded", f"{reading * 1000:.1f}"])
    numeric = [column.profile for column in columns if column.profile.data_class == "number"]
    slowest = max(seconds(lambda: OneClassMachine().extend(profile)) for profile in numeric)  # noqa: B023
    rows.append([f"Slowest SVM fit of {len(numeric)}", f"{slowest * 1000:.1f}"])
    table(["Job", "CPU, ms"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print the weights for labeler/nearest.py")
    corpus = {domain: sources_of(domain) for domain in DOMAINS}
    tables = {domain: list(held_out_tables(sources)) for domain, sources in corpus.items()}
    if parser.parse_args().fit:
        weights = fitted(tables.values())
        show_weights(nearest.FEATURES, weights)
        print([round(mrr(each, weights), 3) for each in tables.values()])
        return
    with tempfile.TemporaryDirectory() as scratch:
        ways = [through_cli(sources, Path(scratch, domain)) for domain, sources in corpus.items()]
    rows = {
        "Default, through the CLI": [each["default"] for each in ways],
        "With weights from the other three domains": [
            mrr(tables[domain], fitted(tables[other] for other in DOMAINS if other != domain)) for domain in DOMAINS
        ],
        "Each column asked about alone": [each["apart"] for each in ways],
        "`--method representatives`": [each["paper"] for each in ways],
        "Ceiling: another source has the label": [
            fmean(answers.any() for _, _, right in each for answers in right) for each in tables.values()
        ],
    }
    table(["MRR@4", *DOMAINS], [[name, *(f"{each:.3f}" for each in row)] for name, row in rows.items()])
    speed(corpus)


if __name__ == "__main__":
    main()
