"""Memories that forget their oldest items. They are copied, never changed."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def appended(items: tuple[V, ...], new: Iterable[V], limit: int) -> tuple[V, ...]:
    """`items` with `new` as its newest, each once."""
    newest = dict.fromkeys(new)
    return (*(item for item in items if item not in newest), *newest)[-limit:]


def updated(items: Mapping[K, V], new: Mapping[K, V], limit: int) -> dict[K, V]:
    """`items` with `new` as its newest."""
    merged = dict(items)
    for key, value in new.items():
        merged.pop(key, None)
        merged[key] = value
    for key in list(islice(merged, max(0, len(merged) - limit))):
        del merged[key]
    return merged
