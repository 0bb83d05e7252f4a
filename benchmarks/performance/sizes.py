"""How cost grows with an article's size. The articles are real ones, joined end to end."""

import tracemalloc
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from msgspec.structs import replace

from benchmarks.performance import baseline
from benchmarks.performance.measuring import Figure, cpu_seconds, distinct_articles, evenly
from yearline.building import Builder
from yearline.settings import TimelineSettings
from yearline_models.publishing.config import PublishConfig
from yearline_streams.records import RevisionText
from yearline_streams.stages.publish import publish_step
from yearline_streams.stages.score import ScoreStage
from yearline_streams.stages.select import select_step
from yearline_streams.stages.tag import TagStage

PIECE_CHARACTERS = 10_000
PIECES = (1, 3, 10, 30, 100)
PLOT = Path(__file__).parents[2] / "docs" / "cost-by-size.png"


def _pieces() -> list[RevisionText]:
    long_enough = [
        one for one in distinct_articles("text", 10_000) if one.article.title.startswith("History of")
    ]
    texts = [one.text[PIECE_CHARACTERS * n :][:PIECE_CHARACTERS] for one in long_enough for n in range(2)]
    full = [text for text in texts if len(text) == PIECE_CHARACTERS and "== " in text]
    return [
        replace(long_enough[0], text=text.partition("\n")[2].rpartition("\n")[0] + "\n")
        for text in evenly(full, max(PIECES))
    ]


def _joined(pieces: list[RevisionText]) -> RevisionText:
    return replace(pieces[0], text="".join(piece.text for piece in pieces), markup="wikitext")


def _first_sight(article: RevisionText) -> None:
    Builder(TimelineSettings()).build(article)


def _peak_bytes(article: RevisionText) -> int:
    tracemalloc.start()
    _first_sight(article)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _edit_costs(article: RevisionText) -> dict[str, float]:
    settings = TimelineSettings()
    tag, score = TagStage(), ScoreStage(settings.scoring())
    selected = published = None
    text, number = article.text, 0

    def edit(sentence: str) -> None:
        nonlocal text, number, selected, published
        text, number = f"{text}\n{sentence}\n", number + 1
        revision = replace(article, text=text, revision=replace(article.revision, id=number))
        step = select_step(
            selected, score.step(tag.step(revision).outputs[0].record).outputs[0].record, settings.selection()
        )
        selected = step.state
        published = publish_step(published, step.outputs[0].record, PublishConfig()).state

    edit("== Afterwards ==")
    return {
        "an edit that adds a date": median(
            cpu_seconds(edit, f"The army took fort {n} in {1700 + n}.") for n in range(9)
        ),
        "any other edit": median(cpu_seconds(edit, f"The valley is {'very ' * n}green.") for n in range(9)),
    }


def growth(_: Path) -> Iterator[Figure]:
    pieces = _pieces()
    _first_sight(pieces[0])
    tenths = [_joined(pieces[first : first + 3]) for first in range(0, 30, 3)]
    whole = _joined(pieces[:30])
    for what, measure in (
        ("Time", lambda one: cpu_seconds(_first_sight, one)),
        ("Python's peak memory", _peak_bytes),
    ):
        ratio = measure(whole) / mean(map(measure, tenths))
        yield Figure(
            f"{what} for a 300 kB article, against one tenth of it",
            f"{ratio:.1f} times",
            "12 times at most",
            ratio <= 12,
        )

    articles = [_joined(pieces[:count]) for count in PIECES]
    rows = [
        {"first sight": cpu_seconds(_first_sight, article), **_edit_costs(article)} for article in articles
    ]
    lines = {
        "mwparserfromhell and spaCy alone": [
            baseline.cost([one], solve=False).reading_s for one in articles[:-1]
        ]
    }
    _plot(
        [len(one.text) / 1000 for one in articles],
        lines | {name: [row[name] for row in rows] for name in rows[0]},
    )


def _plot(sizes_kb: list[float], lines: dict[str, list[float]]) -> None:
    from matplotlib.figure import Figure as Canvas

    canvas = Canvas(figsize=(7, 4.2), layout="constrained")
    axes = canvas.subplots()
    for name, seconds in lines.items():
        axes.loglog(sizes_kb[: len(seconds)], [1000 * cost for cost in seconds], marker="o", label=name)
    axes.set(xlabel="article size, kB of prose", ylabel="CPU time, ms")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda value, _: f"{value:,g}")
    axes.grid(alpha=0.3)
    canvas.legend(frameon=False, loc="outside upper center", ncols=2)
    canvas.savefig(PLOT, dpi=110)
