"""Small sources to learn from, and the commands that use what was learned."""

import json
from random import Random

from tests.projects import TRAVEL, entries
from tests.support import REPOSITORY, run

TR = "https://example.org/travel#"
BOOKING = REPOSITORY / "examples/booking"
SCHEMAS = REPOSITORY / "schemas"

CITIES = ["Milano", "Roma", "Napoli", "Torino", "Genève", "München"]
MAKERS = {
    "city": lambda random: random.choice(CITIES),
    "date": lambda random: f"20{random.randint(10, 29)}-{random.randint(1, 12):02}-{random.randint(1, 28):02}",
    "locator": lambda random: "".join(random.choices("ABCDEFGH", k=2)) + f"-{random.randint(1000, 9999)}",
    "latitude": lambda random: f"{random.uniform(44, 47):.4f}",
    "price": lambda random: f"{random.uniform(200, 900):.2f}",
    "remark": lambda random: " ".join(random.choices(["the", "train", "is", "late", "by", "an", "hour"], k=9)),
}
POSITION = [("position", "has", "latitude"), ("position", "has", "longitude"), ("latitude", "definedBy", "wgs84")]
FARE = [("ticket", "costs", "price"), ("price", "measuredIn", "euro")]


def column(kind, seed=0, size=40):
    random = Random(f"{kind} {seed}")
    return [MAKERS[kind](random) for _ in range(size)]


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")
    return path


def write_columns(path, seed=0):
    return write_lines(path, [{"label": kind, "values": column(kind, seed)} for kind in MAKERS])


def write_model(path, triples, mapped=()):
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_lines(path, [{"triples": triples, "mapped": list(mapped)}])


def write_models(folder):
    """Places, whose latitude has a reference system, and things on sale, whose price has a currency."""
    for place in ("station", "car_park", "harbour"):
        triples = [(place, "locatedAt", "position"), *POSITION]
        write_model(folder / f"{place}.json", triples, ["latitude", "longitude", place])
    for offer in ("ferry", "museum"):
        write_model(folder / f"{offer}.json", [(offer, "sells", "ticket"), *FARE], ["price", offer])
    return folder


def learn(into, *sources, status=0):
    return run("learn", *sources, "--into", into, status=status)


def answers(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def labels(knowledge, columns, *options):
    """The labels for each list of values."""
    asked = write_lines(knowledge.parent / "asked.jsonl", [{"values": values} for values in columns])
    return [answer["labels"] for answer in answers("label", "--knowledge", knowledge, asked, *options)]


def stored(knowledge):
    return [json.loads(path.read_bytes()) for path in sorted((knowledge / "sources").iterdir())]


def annotated(out, schema, samples, *options):
    """The entries of the report."""
    samples = [part for path in samples for part in ("--sample", path)]
    run("annotate", schema, "--ontology", TRAVEL, "--out", out, *samples, *options)
    return entries(out)


def first_route(entry):
    first = entry["candidates"][0]
    return tuple(step.removeprefix(TR) for step in (*first["links"], first["target"]))
