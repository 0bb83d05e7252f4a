"""The cost of an edit and of a first sight, through `yearline replay`: transport and state included."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from benchmarks.performance import baseline, small_caches
from benchmarks.performance.measuring import (
    Figure,
    data,
    distinct_articles,
    evenly,
    history,
    memory,
    replay,
    times_below,
    write_rows,
)
from yearline_streams.records import RevisionText

BASELINE_SAMPLE = 24
ENWIKI_EDITS_A_SECOND = 1.5
ENWIKI_ARTICLES = 7_000_000


def whole_histories(_: Path) -> Iterator[Figure]:
    for name, title in (("greta-thunberg", "Greta Thunberg"), ("anarchism", "Anarchism")):
        count = sum(1 for _ in history(name))
        wanted = set(evenly(range(count), BASELINE_SAMPLE))
        sample = [revision for number, revision in enumerate(history(name)) if number in wanted]
        run = replay(data(f"histories/{name}.xml.xz"))
        theirs = baseline.cost(sample)
        yield times_below(f"An edit: {title}, {count:,} revisions", run.cpu_s / count, theirs.total_s, 100)
        yield _baseline_parts(theirs, run.cpu_s / count)
        if name == "anarchism":
            yield memory("Memory over all of Anarchism", run)


def _baseline_parts(theirs: baseline.Cost, ours_s: float) -> Figure:
    return Figure(
        "The same against parsing and spaCy alone",
        f"{theirs.reading_s * 1000:,.0f} ms: {theirs.reading_s / ours_s:,.1f} times below "
        f"({theirs.stopped} of the baseline's {BASELINE_SAMPLE} solves were cut short)",
    )


def thirty_kilobytes(folder: Path) -> Iterator[Figure]:
    """Start-up and the first sight are taken off, as the run is too short to spread them."""
    edits = [one for one in islice(history("anarchism"), 6000) if 25_000 <= one.edit.size_bytes <= 35_000]
    first = replay(write_rows(folder / "first.jsonl", edits[:1]))
    run = replay(write_rows(folder / "edits.jsonl", edits))
    theirs = baseline.cost(evenly(edits, BASELINE_SAMPLE), solve=False)
    ours_s = (run.cpu_s - first.cpu_s) / (len(edits) - 1)
    measure = f"An edit: Anarchism's {len(edits):,} revisions of 25 to 35 kB, against parsing and spaCy alone"
    yield times_below(measure, ours_s, theirs.reading_s, 50)


def _edited(revision: RevisionText, number: int) -> RevisionText:
    """A new dated sentence, which is the costly kind of edit."""
    sentence = f"The council of district {number} opened an archive in {1800 + number}.\n\n"
    moment = revision.revision.timestamp + timedelta(days=365 * 52 + number)
    return replace(
        revision, text=sentence + revision.text, revision=replace(revision.revision, timestamp=moment)
    )


def cache_levels(folder: Path) -> Iterator[Figure]:
    articles = distinct_articles("wikitext", 120, every=16)
    kept = ("--data-dir", folder / "data")
    start_s = replay(write_rows(folder / "tiny.jsonl", [replace(articles[0], text="It fell in 1204.")])).cpu_s
    first_s = (replay(write_rows(folder / "first.jsonl", articles), *kept).cpu_s - start_s) / len(articles)
    once = write_rows(folder / "once.jsonl", (_edited(one, 1) for one in articles))
    disk_s = (replay(once, *kept).cpu_s - start_s) / len(articles)
    again = write_rows(folder / "again.jsonl", (_edited(one, n) for one in articles for n in range(2, 8)))
    memory_s = ((replay(again, *kept).cpu_s - start_s) / len(articles) - disk_s) / 5

    sample = evenly(sorted(articles, key=lambda one: len(one.text)), BASELINE_SAMPLE)
    scale = (
        sum(len(one.text) for one in articles)
        / len(articles)
        / (sum(len(one.text) for one in sample) / len(sample))
    )
    size_kb = sum(one.edit.size_bytes for one in articles) / len(articles) / 1000
    measure = f"First sight: {len(articles)} articles of {size_kb:.0f} kB on average"
    theirs = baseline.cost(sample)
    yield times_below(measure, first_s, theirs.total_s * scale, 4)
    yield _baseline_parts(theirs._replace(reading_s=theirs.reading_s * scale), first_s)
    for level, cost_s in (("a first sight", first_s), ("a disk hit", disk_s), ("a memory hit", memory_s)):
        cores = ENWIKI_EDITS_A_SECOND * cost_s
        yield Figure(
            f"A new dated sentence in each of them, as {level}",
            f"{1 / cost_s:,.0f} a CPU second; English Wikipedia would take {cores:.2f} cores",
        )
    for what, path in (("Parsed sentences", "tag-0/sentences.sqlite"), ("State and timelines", "log.sqlite")):
        each_kb = _live_bytes(folder / "data" / path) / len(articles) / 1000
        yield Figure(
            f"{what} on disk",
            f"{each_kb:.0f} kB an article; {each_kb * ENWIKI_ARTICLES / 1e6:,.0f} GB for 7 million such",
        )


def _live_bytes(path: Path) -> int:
    with closing(sqlite3.connect(path)) as database:
        if path.name != "log.sqlite":
            return database.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()[0]
        newest = """SELECT length(value) AS size, max(offset) FROM records
            WHERE topic GLOB '*-state' OR topic = 'timelines' GROUP BY topic, key"""
        return database.execute(f"SELECT sum(size) FROM ({newest})").fetchone()[0]


def lasting_memory(folder: Path) -> Iterator[Figure]:
    yield memory(
        f"Memory over all of Anarchism, with the caches at 1/{small_caches.SHRUNK_BY} of their size",
        replay(data("histories/anarchism.xml.xz"), module=small_caches.__name__),
    )
    articles = distinct_articles("text", 5000)
    yield memory(
        f"Memory over {len(articles):,} different articles",
        replay(write_rows(folder / "all.jsonl", articles)),
    )
