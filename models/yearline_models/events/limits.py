"""Bounds on what one revision may cost and yield. What must go is taken evenly from all of the article."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

MAX_STATEMENTS = 3000  # parsed for one revision
MAX_ANALYSIS_BYTES = 2_800_000  # of JSON, so that the record around it stays under 3 MB
MAX_RECORDS = 8  # rows and items that are only names, under one heading
MAX_LINKS = 24  # for one event
MAX_CITATIONS = 8
MAX_CITATION_CHARACTERS = 2000


def thinned(items: list[T], count: int, merit: Callable[[T], int]) -> list[T]:
    """The best of each of `count` equal stretches, in order."""
    if len(items) <= count:
        return items
    stretches = (items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count))
    return [max(stretch, key=merit) for stretch in stretches]
