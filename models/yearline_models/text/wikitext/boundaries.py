"""Finds where wikitext can be cut without cutting through a template, table, footnote or comment.

Each piece is measured alone, so after an edit only the changed piece is scanned again.
"""

import re
from collections.abc import Callable

from msgspec import Struct

from yearline_models.text.wikitext.elements import COMMENT, find_ending, replace_elements, without_comments

_TABLE_START = re.compile(r"^[: ]*+\{\||<table\b", re.M | re.I)
_TABLE_END = re.compile(r"^ *+\|\}(?!\})|</table>", re.M | re.I)


class Overhang(Struct, frozen=True, gc=False):
    """What a piece leaves open. A negative depth closes what an earlier piece opened."""

    depths: tuple[int, int, int] = (0, 0, 0)  # templates, links, tables
    element: str | None = None


_BALANCED = Overhang()


def measure_overhang(piece: str) -> Overhang:
    element = None
    if "<" in piece:
        piece, in_comment = without_comments(piece)
        piece, element = replace_elements(piece, lambda *_: "")
        element = COMMENT if in_comment else element
    tables = 0
    if "{|" in piece or "|}" in piece or "able" in piece or "ABLE" in piece:
        tables = len(_TABLE_START.findall(piece)) - len(_TABLE_END.findall(piece))
    depths = (piece.count("{{") - piece.count("}}"), piece.count("[[") - piece.count("]]"), tables)
    return Overhang(depths, element) if element or any(depths) else _BALANCED


def whole_chunks(pieces: list[str], separator: str, measure: Callable[[str], Overhang]) -> list[str]:
    """Joins each piece that opens something with the one that closes it, and all between."""
    reach: dict[int, int] = {}  # from a piece to the last one that it must be joined with
    opened: tuple[list[int], ...] = ([], [], [])
    index = 0
    rest = None  # of a piece that began inside an element
    while index < len(pieces):
        overhang = measure(pieces[index] if rest is None else rest)
        rest = None
        if overhang is not _BALANCED:
            for stack, depth in zip(opened, overhang.depths, strict=True):
                stack += [index] * depth
                for _ in range(min(-depth, len(stack))):
                    reach[stack.pop()] = index
            if overhang.element and (closing := _closing(overhang.element, pieces, index)):
                reach[index] = closing[0]
                index, rest = closing
                continue
        index += 1
    return _joined(pieces, separator, reach) if reach else pieces


def _closing(element: str, pieces: list[str], opened_at: int) -> tuple[int, str] | None:
    """The piece that closes an element, and what it says after that."""
    for index in range(opened_at + 1, len(pieces)):
        if ending := find_ending(element, pieces[index]):
            return (index, pieces[index][ending.end() :]) if ending[1] else None
    return (len(pieces) - 1, "") if element == COMMENT else None


def _joined(pieces: list[str], separator: str, reach: dict[int, int]) -> list[str]:
    spans: list[list[int]] = []
    for first, last in sorted(reach.items()):
        if spans and first <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], last)
        else:
            spans.append([first, last])
    chunks: list[str] = []
    position = 0
    for first, last in spans:
        chunks += pieces[position:first]
        chunks.append(separator.join(pieces[first : last + 1]))
        position = last + 1
    return chunks + pieces[position:]
