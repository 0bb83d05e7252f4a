"""Draws 100 entries from ten articles, and counts the model-labelled verdicts on them.

Run as `python -m benchmarks.entries`, with YEARLINE_DATA set. It fails if a target is missed. Verdicts are
kept by a digest of an entry's date and text, so an entry that has changed is printed, to be judged afresh.
"""

import json
import lzma
import os
import subprocess
import sys
from pathlib import Path

from yearline_models.cache import digest

# Of different kinds, and first read when they were judged.
TITLES = (
    "History of Georgetown University",
    "Edward II",
    "Peter Charles Archibald Ewart Jennings",
    "Tang Dynasty",
    "Minneapolis",
    "The Who",
    "Parma Football Club",
    "Articles of Confederation",
    "Waveguide filter",
    "Shoshone National Forest",
)
DRAWN = 100
TARGETS = {"right_date": 0.95, "reads_alone": 0.90}
LABELS = Path(__file__).with_name("entry_labels.jsonl")


def drawn_entries(data: Path) -> list[dict]:
    with lzma.open(data / "corpus" / "articles-wikitext.jsonl.xz", "rt", encoding="utf-8") as lines:
        rows = {row["title"]: line for line in lines if (row := json.loads(line))["title"] in TITLES}
    build = [sys.executable, "-m", "yearline", "build", "-", "--format", "json", "--jobs", "1"]
    articles = "".join(rows[title] for title in TITLES)
    built = subprocess.run(build, input=articles, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    drawn = []
    for timeline in map(json.loads, built.stdout.splitlines()):
        told = (f"{entry['date']['label']} | {entry['text']}" for entry in timeline["entries"])
        entries = [
            {"title": timeline["article"]["title"], "entry": digest(line), "told": line} for line in told
        ]
        # The order of digests is as good as chance, and a change to one entry leaves the others drawn.
        drawn += enumerate(sorted(entries, key=lambda entry: entry["entry"]))
    in_turn = [entry for _, entry in sorted(drawn, key=lambda placed: placed[0])]
    return sorted(in_turn[:DRAWN], key=lambda entry: entry["title"])


def main() -> int:
    if not (data := os.environ.get("YEARLINE_DATA")):
        sys.exit("Set YEARLINE_DATA to the folder of the reference data.")
    labels = {row["entry"]: row for row in map(json.loads, LABELS.read_text().splitlines())}
    drawn = drawn_entries(Path(data))
    for entry in drawn:
        if entry["entry"] not in labels:
            print(f"Not judged: {entry['entry']} {entry['title']}: {entry['told']}")
    judged = [labels[entry["entry"]] for entry in drawn if entry["entry"] in labels]
    print(f"{len(judged)} of {len(drawn)} entries have model-labelled verdicts")
    missed = False
    for question, target in TARGETS.items():
        count = sum(label[question] for label in judged)
        print(f"{question}: {count} of {len(judged)} (target {target:.0%})")
        missed |= not judged or count < target * len(judged)
    print(f"no_echo: {sum(label['no_echo'] for label in judged)} of {len(judged)}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
