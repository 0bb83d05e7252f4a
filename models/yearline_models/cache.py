"""Bounded, disposable caches keyed by content."""

from collections import OrderedDict
from collections.abc import Hashable, Mapping, Sequence
from hashlib import blake2b
from typing import Generic, Protocol, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def digest(content: bytes | str) -> str:
    """A 128-bit name for some content, the same in every process and release."""
    data = content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content
    return blake2b(data, digest_size=16).hexdigest()


class Store(Protocol):
    """A second cache level that outlives the process. It may forget anything at any time."""

    def get_many(self, keys: Sequence[str]) -> Mapping[str, bytes]: ...

    def put_many(self, values: Mapping[str, bytes]) -> None: ...


class LruCache(Generic[K, V]):
    """Forgets the least recently used values once their weights add up to more than `capacity`."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._weight = 0
        self._items: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def __len__(self) -> int:
        return len(self._items)

    def get(self, key: K) -> V | None:
        item = self._items.get(key)
        if item is None:
            return None
        self._items.move_to_end(key)
        return item[0]

    def put(self, key: K, value: V, weight: int = 1) -> None:
        if (replaced := self._items.pop(key, None)) is not None:
            self._weight -= replaced[1]
        self._items[key] = (value, weight)
        self._weight += weight
        while self._weight > self._capacity:
            self._weight -= self._items.popitem(last=False)[1][1]
