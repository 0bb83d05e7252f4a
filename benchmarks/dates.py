"""Scores `yearline dates` on WikiWars beside HeidelTime's output, and times it.

Run as `python -m benchmarks.dates`, with YEARLINE_DATA set. It fails if a target is missed.
"""

import importlib.util
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import textwrap
import timeit
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from time import process_time
from types import ModuleType

from yearline_models.dates.timexes import tag_text

Counts = dict[str, Counter[str]]  # by document

# No rule was written from these articles or their errors.
HELD_OUT = ("04_AmRevWar", "06_KoreanWar", "10_PunicWars", "12_IranIraq", "13_RussianCivWar")
HEIDELTIME_WORDS_A_SECOND = 1370  # measured when its output was made; it is not run here
TARGET_F1, TARGET_HELD_OUT_F1, TARGET_SPEED_UP, TARGET_GROWTH = 93, 90, 10, 20
RESAMPLES = 2000
AWKWARD_LINES = ("1, ", "1999-", "(", "the ", "May ", "9", "1 BC to ", "at 3 pm ", "On 5 May it fell. ")


@cache
def scorer(data: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score_dates", data.parent / "tools" / "score_dates.py")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run_command(data: Path) -> tuple[str, float]:
    """What the command prints for WikiWars, and its CPU seconds, start-up included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [
        sys.executable,
        "-m",
        "yearline",
        "dates",
        data / "dates" / "wikiwars.jsonl",
        "--format",
        "json",
    ]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def score(data: Path, output: str) -> Counts:
    tool = scorer(data)
    with tempfile.TemporaryDirectory() as folder:
        (predicted := Path(folder) / "predicted.jsonl").write_text(output, "utf-8")
        return tool.score(tool.load(data / "dates" / "wikiwars.jsonl"), tool.load(predicted))


def f1(documents: Iterable[Counter[str]], measure: str) -> float:
    documents = list(documents)
    return (
        200
        * sum(each[measure] for each in documents)
        / sum(each["gold"] + each["pred"] for each in documents)
    )


def with_interval(names: list[str], statistic: Callable[[list[str]], float], sign: str = "") -> str:
    """The statistic and its 95% bootstrap interval, resampling whole documents."""
    chance = random.Random(0)
    samples = sorted(statistic(chance.choices(names, k=len(names))) for _ in range(RESAMPLES))
    low, high = samples[RESAMPLES // 40], samples[-1 - RESAMPLES // 40]
    return f"{statistic(names):{sign}.1f} ({low:.1f} to {high:.1f})"


def table_row(title: str, names: list[str], measure: str, ours: Counts, theirs: Counts) -> str:
    def of(counts: Counts) -> Callable[[list[str]], float]:
        return lambda sample: f1((counts[name] for name in sample), measure)

    gain = with_interval(names, lambda sample: of(ours)(sample) - of(theirs)(sample), "+")
    return f"| {title} | {with_interval(names, of(ours))} | {with_interval(names, of(theirs))} | {gain} |"


def right_by_basis(data: Path, output: str) -> str:
    """How often a date that overlaps a gold one has its value, by where its year came from."""
    tool = scorer(data)
    gold = tool.load(data / "dates" / "wikiwars.jsonl")
    right, total = Counter(), Counter()
    for row in map(json.loads, output.splitlines()):
        for found in row["timexes"]:
            periods = {
                timex.period
                for timex in gold[row["id"]].timexes
                if timex.period and timex.start < found["end"] and found["start"] < timex.end
            }
            total[found["basis"]] += bool(periods)
            right[found["basis"]] += tool.calendar_period(found["value"]) in periods
    bases = ("written", "inferred", "guessed")
    return ", ".join(f"{right[basis] / total[basis]:.1%} of {total[basis]:,} `{basis}`" for basis in bases)


def worst_growth() -> float:
    """How many times longer an awkward line takes when it is ten times as long. Quadratic would be 100."""

    def seconds(text: str) -> float:
        return min(timeit.repeat(lambda: tag_text(text), timer=process_time, number=1, repeat=2))

    def line(unit: str, length: int) -> str:
        return "In May 1900 " + unit * (length // len(unit))

    return max(seconds(line(unit, 100_000)) / seconds(line(unit, 10_000)) for unit in AWKWARD_LINES)


def measure(data: Path) -> tuple[str, bool]:
    """The Markdown section, and whether every target is met."""
    output, seconds = min((run_command(data) for _ in range(3)), key=lambda run: run[1])
    ours = score(data, output)
    theirs = score(data, (data / "dates" / "wikiwars.heideltime.jsonl").read_text("utf-8"))
    everything, held_out = list(ours), list(HELD_OUT)
    words = sum(
        len(each.text.split()) for each in scorer(data).load(data / "dates" / "wikiwars.jsonl").values()
    )
    speed_up, growth = words / seconds / HEIDELTIME_WORDS_A_SECOND, worst_growth()
    rows = [
        table_row(f"Value, all {len(everything)} articles", everything, "value", ours, theirs),
        table_row(f"Value, the {len(held_out)} held out", held_out, "value", ours, theirs),
        table_row("Year", everything, "year", ours, theirs),
        table_row("Overlapping span", everything, "relaxed", ours, theirs),
        table_row("Exact span", everything, "strict", ours, theirs),
    ]
    gold_dates = sum(counts["gold"] for counts in ours.values())
    paragraphs = [
        f"""`python -m benchmarks.dates` scores `yearline dates` on the {gold_dates:,} calendar dates of
        WikiWars, as annotated by Pawel Mazur and Robert Dale, beside the output of HeidelTime 2.2.1 in
        narrative mode. Brackets are 95% bootstrap intervals over articles. The rules were developed on the
        articles that are not held out. All are about wars, and none covers AD 1 to 1599 or prehistory.""",
        f"Where the gold has a date too, the value is right for {right_by_basis(data, output)} dates.",
        f"""The whole command, start-up included, reads {round(words / seconds, -3):,.0f} words a CPU second
        (best of three runs), {speed_up:.0f} times HeidelTime's {HEIDELTIME_WORDS_A_SECOND:,}. That figure was
        recorded with HeidelTime's output, not in this run. On the worst of {len(AWKWARD_LINES)} awkward
        one-line inputs, ten times the text takes {growth:.0f} times as long.""",
    ]
    method, *notes = (textwrap.fill(" ".join(paragraph.split()), 110) for paragraph in paragraphs)
    grid = "\n".join(["| F1 | Yearline | HeidelTime | Difference |", "|---|---|---|---|", *rows])
    met = f1(ours.values(), "value") >= TARGET_F1 and speed_up >= TARGET_SPEED_UP and growth <= TARGET_GROWTH
    met &= f1((ours[name] for name in HELD_OUT), "value") >= TARGET_HELD_OUT_F1
    return "\n\n".join([method, grid, *notes]), met


def table(data: Path) -> str:
    """The body of the "Dates" section of docs/quality.md. `data` is the folder that YEARLINE_DATA names."""
    return measure(data)[0]


def main() -> None:
    if not (data := os.environ.get("YEARLINE_DATA")):
        sys.exit("Set YEARLINE_DATA to the folder that holds dates/wikiwars.jsonl.")
    section, met = measure(Path(data).resolve())
    print(section)
    if not met:
        sys.exit("A target is missed.")


if __name__ == "__main__":
    main()
