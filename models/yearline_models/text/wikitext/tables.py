"""Table rows, each cell under its column's header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from yearline_models.text.chunk import make_block
from yearline_models.text.document import Block, Sentence
from yearline_models.text.marks import BREAK, HOLE, NOTES, Notes
from yearline_models.text.prose import whole_sentence
from yearline_models.text.wikitext.formatting import without_emphasis, without_wreckage

# Spans and headers are repeated. These limits keep what is repeated in proportion to what was written.
_MOST_COLUMNS = 30
_MOST_GROWTH = 20
_LONGEST_LABEL = 80

_HTML = re.compile(r"<(/?)(table|tr|td|th)(?=[\s>])([^<>]*)>", re.I)
_HTML_OPENINGS = {"table": "\n{|\n", "tr": "\n|-\n", "td": "\n|", "th": "\n!"}
_SPAN = re.compile(r"""(row|col)span\s*=\s*["']?\s*(\d{1,4})""", re.I)
_ATTRIBUTES_ALONE = re.compile(r"""\s*+(?:[a-z-]++ ?= ?(?:"[^"]*+"|[\w#%]++)\s*+)++""")
_HEADER_SEPARATOR = re.compile(r"!!|\|\|")
# Lines of a cell are separate statements, unless the break only made the column narrower.
_BREAK_IN_LIST = re.compile(rf"(?<=[^\W\d]|\)) ?{BREAK}[ *#:{BREAK}]{{0,9}}(?=[{NOTES}]?[A-Z])")
_BREAK = re.compile(f"{BREAK}(?:[*:]|#(?!\\d))* ?")
_LIST_MARKER = re.compile(r"^(?:[*:]|#(?!\d))+")
_LABEL = re.compile(r"\D{1,40}")
_WHEN = re.compile(r"(?:date|year|period|time|season)s?\b", re.I)
_EMPTY = Sentence("")


class _WrittenCell(NamedTuple):
    lines: list[str]
    is_header: bool


class _Cell(NamedTuple):
    content: Sentence
    is_header: bool
    rows: int = 1
    columns: int = 1


def from_html(text: str) -> str:
    """Early articles wrote their tables in HTML."""
    return _HTML.sub(_tag_as_wikitext, text) if "<t" in text or "<T" in text else text


def _tag_as_wikitext(tag: re.Match[str]) -> str:
    closing, name, attributes = tag[1], tag[2].lower(), tag[3]
    if closing:
        return "\n|}\n" if name == "table" else ""
    spans = " ".join(span[0] for span in _SPAN.finditer(attributes))
    return _HTML_OPENINGS[name] + (f" {spans} | " if name in ("td", "th") else "")


def opens_table(line: str) -> bool:
    return line.lstrip(": ").startswith("{|")


def table_end(lines: list[str], start: int) -> int:
    """The line that closes the table. A heading closes one that was left open."""
    depth = 1
    for index in range(start, len(lines)):
        line = lines[index].lstrip()
        depth += opens_table(line) - line.startswith("|}")
        if depth == 0 or line.startswith("=="):
            return index
    return len(lines)


def read_rows(lines: list[str], notes: Notes) -> Iterator[Block | list[str]]:
    """Rows, and the lines of cells that only lay out lists, which are no table's business.

    A row that is one cell across the table is a list item, above the rows that it introduces.
    """
    labels: list[str] = []
    above: dict[int, _Cell] = {}  # by column, the cells that reach down into this row
    is_first, after_header = True, False
    allowance = _MOST_GROWTH * (sum(map(len, lines)) + 1000)
    for written in _written_rows(lines):
        if not labels and all(any(line.startswith("*") for line in cell.lines) for cell in written):
            yield from ([cell.lines[0].rpartition("|")[2], *cell.lines[1:]] for cell in written)
            continue
        cells = [_cell(cell, notes) for cell in written]
        row = _lay_out(cells, above)
        allowance -= sum(map(len, labels)) + sum(map(_size, above.values()))
        if allowance < 0:
            above, labels = {}, []
        if not any(cell.content.text for cell in cells):
            continue
        if len(cells) == 1 and cells[0].columns > 1 and cells[0].columns >= len(row):
            yield make_block("item", [cells[0].content], 1)
        elif _is_header_row(cells, is_first=is_first, has_labels=bool(labels)):
            labels = _labels(row, labels if after_header else [])
            is_first, after_header = False, True
        else:
            is_first, after_header = False, False
            contents = [_EMPTY if n and cell is row[n - 1] else cell.content for n, cell in enumerate(row)]
            yield make_block("row", contents, labels=tuple((labels + [""] * len(row))[: len(row)]))


def _size(cell: _Cell) -> int:
    content = cell.content
    return 10 + len(content.text) + 100 * (len(content.citations) + len(content.reference_names))


def _is_header_row(cells: list[_Cell], *, is_first: bool, has_labels: bool) -> bool:
    filled = [cell for cell in cells if cell.content.text]
    if all(cell.is_header for cell in filled):
        # Further down, a row that opens with a number is data that was set as headers to stress it.
        return not has_labels or (len(filled) > 1 and not cells[0].content.text[:1].isdigit())
    # Many tables write their headers as ordinary cells.
    names = [cell.content.text for cell in filled]
    return is_first and all(map(_LABEL.fullmatch, names)) and any(map(_WHEN.match, names))


def _written_rows(lines: list[str]) -> Iterator[list[_WrittenCell]]:
    """The rows of an inner table count as the outer's."""
    cells: list[_WrittenCell] = []
    for line in (*map(str.strip, lines), "|-"):
        if line.startswith(("|-", "|}", "|+")) or opens_table(line):
            if cells:
                yield cells
            cells = []
        elif line.startswith("!"):
            cells += [_WrittenCell([text], True) for text in _HEADER_SEPARATOR.split(line[1:])]
        elif line.startswith("|"):
            cells += [_WrittenCell([text], False) for text in line[1:].split("||")]
        elif cells and line:
            cells[-1].lines.append(line)


def _cell(written: _WrittenCell, notes: Notes) -> _Cell:
    text, is_header = BREAK.join(written.lines), written.is_header
    attributes, _, text = text.rpartition("|")
    if not attributes and (bare := _ATTRIBUTES_ALONE.match(text)):  # a template was to supply the pipe
        attributes, text = bare[0], text[bare.end() :]
    spans = {kind.lower(): max(int(count), 1) for kind, count in _SPAN.findall(attributes)}
    text = without_emphasis(without_wreckage(text.strip(f" {BREAK}")))
    text = _LIST_MARKER.sub("", text)
    if BREAK in text:
        text = _BREAK.sub(" ", text if is_header else _BREAK_IN_LIST.sub("; ", text))
    content = whole_sentence(text, notes) if text.strip(HOLE) else _EMPTY
    return _Cell(content, is_header, spans.get("row", 1), min(spans.get("col", 1), _MOST_COLUMNS))


def _lay_out(cells: list[_Cell], above: dict[int, _Cell]) -> list[_Cell]:
    """The cell in each column of a row. Updates `above` for the next row."""
    columns = dict(above)
    column = 0
    for cell in cells:
        for _ in range(cell.columns):
            while column in columns:
                column += 1
            if column < _MOST_COLUMNS:
                columns[column] = cell
    above.clear()
    lowered = {id(cell): cell._replace(rows=cell.rows - 1) for cell in columns.values() if cell.rows > 1}
    above.update((column, lowered[id(cell)]) for column, cell in columns.items() if cell.rows > 1)
    return [columns.get(column) or _Cell(_EMPTY, False) for column in range(max(columns, default=-1) + 1)]


def _labels(row: list[_Cell], upper: list[str]) -> list[str]:
    """Headers in several rows are read downwards: "Reign" over "From" is "Reign From"."""
    labels = []
    for over, cell in zip(upper + [""] * len(row), row, strict=False):
        own = cell.content.text
        labels.append((over if over.endswith(own) else f"{over} {own}".strip())[:_LONGEST_LABEL])
    return labels
