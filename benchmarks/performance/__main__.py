import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

# Before numpy loads: idle BLAS threads would be counted as work.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks.performance import edits, scaling, sizes, stages
from benchmarks.performance.measuring import Figure

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
PARTS = {
    "histories": edits.whole_histories,
    "small": edits.thirty_kilobytes,
    "caches": edits.cache_levels,
    "stages": stages.stage_costs,
    "sizes": sizes.growth,
    "memory": edits.lasting_memory,
    "kafka": scaling.on_kafka,
    "cores": scaling.on_cores,
}


def _row(figure: Figure) -> str:
    verdict = {True: ": met", False: ": **missed**", None: ""}[figure.met]
    return f"| {figure.measure} | {figure.measured} | {figure.target}{verdict} |\n"


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--write", is_flag=True, help="Put the figures into docs/performance.md.")
def main(parts: tuple[str, ...], write: bool) -> None:
    """Measure PARTS, or all. Exits with 1 if a target is missed."""
    if not os.environ.get("YEARLINE_DATA"):
        raise click.UsageError("set YEARLINE_DATA to the folder that holds histories/ and corpus/")
    missed = False
    for part in parts or PARTS:
        table = "| Measure | Measured | Target |\n|---|---|---|\n"
        with TemporaryDirectory() as folder:
            for figure in PARTS[part](Path(folder)):
                click.echo(_row(figure), nl=False)
                table += _row(figure)
                missed |= figure.met is False
        if write:
            place = re.compile(rf"(?<=<!-- {part} -->\n)(\|.*\n)*")
            PAGE.write_text(place.sub(lambda _, table=table: table, PAGE.read_text(), count=1))
    sys.exit(missed)


main()
