"""`yearline train`: learn cue tables, the scorer's weights or the summariser."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from yearline.cli.options import option
from yearline_models.errors import InputError

if TYPE_CHECKING:
    from yearline_models.text.document import Document


@click.group()
def command() -> None:
    """Learn cue tables, the scorer's weights or the summariser from your own data."""


@command.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@option("--output", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The file to write.")
@option("--articles", type=click.IntRange(min=1), default=250, help="The most to sample from each area.")
def cues(files: tuple[str, ...], output: Path, articles: int) -> None:
    """Learn each subject area's preference scores from a corpus. Use them with --cues."""
    from rich.console import Console
    from rich.progress import Progress

    from yearline_models.scoring.cue_learning import count_lemmas, preference_scores, sample_corpus
    from yearline_models.scoring.cues import HEADER
    from yearline_models.scoring.tables import write_table

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        samples = sample_corpus(progress.track(_documents(files), description="Reading"), articles)
        extracts = {area: sample.extracts for area, sample in samples.items()}
        task = progress.add_task("Lemmatising", total=sum(map(len, extracts.values())))
        counts = {area: count_lemmas(extracts[area], lambda: progress.advance(task)) for area in samples}
    table = preference_scores(counts, {area: sample.words for area, sample in samples.items()})
    if not table:
        raise InputError(f"{', '.join(files)}: too little prose to learn from; give a larger corpus")
    write_table(output, HEADER, table, f"Preference scores, learned from {_names(files)}")
    for area, texts in extracts.items():
        click.echo(f"{area}: {len(texts)} articles, {counts[area].total():,} words", err=True)
    click.echo(f"Wrote {len(table):,} lemmas to {output}", err=True)


def _documents(files: tuple[str, ...]) -> Iterator[tuple[str, "Document"]]:
    from msgspec.structs import replace

    from yearline_models.text.reader import TextReader
    from yearline_streams.sources.files import read_revisions

    reader = TextReader()
    for file in files:
        for record in read_revisions(file, last_only=True):
            document = reader.read(record.text, record.markup)
            yield record.article.title, replace(document, categories=document.categories + record.categories)


def _names(files: tuple[str, ...]) -> str:
    return ", ".join(Path(file).name for file in files)
