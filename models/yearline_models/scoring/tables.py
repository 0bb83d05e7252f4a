"""Learned numbers on disk: tab-separated text with a header, a name and its numbers on each line."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from yearline_models.errors import InputError

SHIPPED = Path(__file__).parent / "learned"

_LARGEST = 10_000  # scores must stay exact in the solver's floating point


def read_table(path: Path, header: Sequence[str], remedy: str) -> dict[str, tuple[float, ...]]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}); {remedy}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: is not UTF-8 text; {remedy}") from error
    rows = [(number, line.split("\t")) for number, line in enumerate(lines, 1) if line and line[0] != "#"]
    if not rows or rows[0][1] != list(header):
        raise InputError(f"{path}: expected the columns {', '.join(header)}; {remedy}")
    table = {}
    for number, (name, *cells) in rows[1:]:
        try:
            table[name] = tuple(map(float, cells))
            if len(cells) != len(header) - 1 or not all(abs(number) <= _LARGEST for number in table[name]):
                raise ValueError(cells)
        except ValueError as error:
            expected = f"expected a number in each column, within ±{_LARGEST:,}"
            raise InputError(f"{path}, line {number}: {expected}; {remedy}") from error
    return table


def write_table(path: Path, header: Sequence[str], table: Mapping[str, Sequence[float]], note: str) -> None:
    rows = ("\t".join([name, *(f"{number:.3g}" for number in table[name])]) for name in sorted(table))
    try:
        path.write_text("\n".join([f"# {note}", "\t".join(header), *rows, ""]), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}); choose another file") from error
