"""Measure the review: how soon a large report is usable, how long a decision takes, and what re-ranking gains.

python benchmarks/review.py [CASES_FOLDER] [opening] [deciding] [reranking]
"""

import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from st4rt_annot.annotating import annotate
from st4rt_annot.errors import InputError
from st4rt_annot.matching.cases import Item, read_case
from st4rt_annot.matching.evaluation import Outcome, keys_by_name
from st4rt_annot.review.actions import Action
from st4rt_annot.review.session import Review

OPENINGS = 5
DECISIONS = {"st4rt-fsm": 30, "netex-transmodel": 10}
SCRATCH = TemporaryDirectory(prefix="st4rt-annot-benchmark-")

# Milliseconds from an event until the frame that shows its effect, and until the page says that all is done.
TIMED_KEY = """async key => {
  const started = performance.now(), progress = document.getElementById("progress");
  const reached = states => new Promise(resolve => new MutationObserver((_, observer) => {
    if (states.includes(progress.className)) resolve(performance.now() - started), observer.disconnect();
  }).observe(progress, { attributes: true }));
  const ends = [reached(["ranking", "failed"]), reached(["saved", "failed"])];
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
  return [performance.now() - started, ...await Promise.all(ends)];
}"""
PAINTED = "new Promise(resolve => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))"


@cache
def annotated(folder: Path) -> Path:
    case, out = read_case(folder), Path(SCRATCH.name, folder.name)
    annotate(case.schemas, ontologies=case.ontologies, samples=case.samples, out=out)
    return out


def fresh_mapping(folder: Path) -> Path:
    out = annotated(folder)
    return shutil.copy(out / "mapping.yaml", out / "reviewed.yaml")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@contextmanager
def reviewing(mapping: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "st4rt_annot", "review", str(mapping), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def print_times(title: str, times: dict[str, list[float]]) -> None:
    print(f"\n| {title}, ms | Median | Slowest |\n|---|--:|--:|")
    for name, values in times.items():
        print(f"| {name} | {statistics.median(values):.0f} | {max(values):.0f} |", flush=True)


def opening(cases: Path) -> None:
    report = annotated(cases / "netex-transmodel") / "report.html"
    usable, searched = [], []
    with chromium() as browser:
        for _ in range(OPENINGS):
            page = browser.new_page()
            page.goto(report.as_uri())
            page.keyboard.press("j")
            page.wait_for_selector("#row-1[aria-selected=true]")
            usable.append(page.evaluate(PAINTED))
            page.fill("#search", "departure time")
            searched.append(page.evaluate(PAINTED) - usable[-1])
            page.close()
    size = f"{report.stat().st_size / 1e6:.0f} MB"
    print_times(f"NeTEx report ({size})", {"Opened, and the first key answered": usable, "First search": searched})


def deciding(cases: Path) -> None:
    names = ("The next row is shown", "It is saved", "The rest is re-ranked, saved and shown")
    for case, count in DECISIONS.items():
        times = zip(*decide(cases / case, count), strict=True)
        print_times(f"A decision on {case}", dict(zip(names, map(list, times), strict=True)))


def decide(folder: Path, count: int) -> Iterator[list[float]]:
    with reviewing(fresh_mapping(folder)) as url, chromium() as browser:
        page = browser.new_page()
        page.goto(url)
        page.wait_for_load_state("networkidle")
        for _ in range(count):
            page.wait_for_timeout(500)  # a quick reviewer's glance
            yield page.evaluate(TIMED_KEY, "Enter")
            if page.is_visible("#alert"):
                sys.exit(page.inner_text("#alert"))


def reranking(cases: Path) -> None:
    print(
        "\n| Case | Items | hit@1 fixed | hit@1 re-ranked | hit@5 fixed | hit@5 re-ranked |\n|---|--:|--:|--:|--:|--:|"
    )
    lines = []
    for folder in sorted(described.parent for described in cases.glob("*/gold.tsv")):
        ranks = list(simulate(folder))
        hits = [[rank in range(1, top + 1) for rank in arm] for top in (1, 5) for arm in zip(*ranks, strict=True)]
        lines.append([100 * statistics.mean(arm) for arm in hits])
        print(f"| {folder.name} | {len(ranks)} |", *(f"{share:.1f} |" for share in lines[-1]), flush=True)
    print("| Mean | |", *(f"{statistics.mean(column):.1f} |" for column in zip(*lines, strict=True)))


def simulate(folder: Path) -> Iterator[tuple[int | None, int | None]]:
    """Answer each item in the order of the queue. Yields its rank at the start, and at the moment when it comes up."""
    review = Review(fresh_mapping(folder))
    first, keys = review.suggestions, keys_by_name(review.project.schema)
    places = {review.rows[number].key: place for place, number in enumerate(review.queue)}

    def key_of(item: Item) -> str:
        ranked = [key for key in keys.get((item.type, item.member), ()) if key in first and first[key].candidates]
        return max(ranked, key=lambda key: first[key].candidates[0].confidence, default="")

    for item in sorted(read_case(folder).items, key=lambda item: places.get(key_of(item), -1)):
        if not (key := key_of(item)):
            yield None, None
            continue
        candidates = review.suggestions[key].candidates
        yield Outcome(item, first[key].candidates).rank, Outcome(item, candidates).rank
        offered = [candidate.decision.route for candidate in candidates if candidate.target in item.targets]
        chains = sorted(item.chains, key=lambda chain: chain not in offered)
        for route in (*chains, *offered, *((target,) for target in item.targets)):
            try:
                review.act([Action("accept", key, route)])
            except InputError:  # the gold names a term that the ontology does not declare as that kind
                continue
            review.rerank()
            break


def main(arguments: list[str]) -> None:
    parts = {part.__name__: part for part in (opening, deciding, reranking)}
    folders = [Path(argument) for argument in arguments if argument not in parts]
    cases = folders[0] if folders else Path(__file__).resolve().parents[2] / "shared/cases"
    with SCRATCH:
        for name in [argument for argument in arguments if argument in parts] or parts:
            parts[name](cases)


if __name__ == "__main__":
    main(sys.argv[1:])
