"""Measure a whole process with GNU time."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ST4RT_ANNOT = Path(sys.executable).with_name("st4rt-annot")
# An installed package has its bytecode, so the runs keep theirs too.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    status: int


def measure(*command, statuses=(0,), output=os.devnull, **variables):
    with tempfile.NamedTemporaryFile("r") as usage, Path(output).open("wb") as sink:
        timed = ["/usr/bin/time", "-q", "-o", usage.name, "-f", "%U %S %M", *map(str, command)]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=sink, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT | variables)
        wall = time.perf_counter() - start
        assert done.returncode in statuses, f"{command}\n{done.stderr[-3000:]}"
        user, system, kilobytes = map(float, usage.read().split())
    return Cost(wall, user + system, kilobytes / 1024, done.returncode)


def medians(*jobs, rounds=5):
    """The run of median wall time of each job. The jobs take turns, so that a busy moment hits them alike."""
    costs = zip(*([job() for job in jobs] for _ in range(rounds)), strict=True)
    return [sorted(runs)[rounds // 2] for runs in costs]


def print_table(*head):
    print(f"\n| {' | '.join(head)} |\n|---|{'--:|' * (len(head) - 1)}")


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)
