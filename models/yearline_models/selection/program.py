"""The integer program behind a timeline.

    maximise    the values of the chosen items
                - crowding, for each pair of them in one period
                + era_reward, for each era that has one
                + section_reward, for each section that has one
    subject to  at most `places` items, and at most one for each event
                every required item is chosen

Events nest in periods and periods in eras. Bauer and Teufel's program is the case in which
periods are years, every item is its own event and nothing is rewarded.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.selection.periods import Span


class Item(Struct, frozen=True, gc=False):
    key: str
    value: int
    event: str
    period: Span
    era: Span = ()
    section: str = ""
    required: bool = False


class Program(Struct, frozen=True):
    items: tuple[Item, ...]
    places: int
    crowding: int
    era_reward: int = 0
    section_reward: int = 0
    filled: bool = True  # every place is taken, even at a loss; there must be enough events

    def value(self, chosen: Collection[Item]) -> int:
        pairs = sum(count * (count - 1) // 2 for count in Counter(i.period for i in chosen).values())
        return (
            sum(item.value for item in chosen)
            - self.crowding * pairs
            + self.era_reward * len({item.era for item in chosen})
            + self.section_reward * len({item.section for item in chosen})
        )

    def allows(self, chosen: Collection[Item]) -> bool:
        return (
            (len(chosen) == self.places if self.filled else len(chosen) <= self.places)
            and len({item.event for item in chosen}) == len(chosen)
            and sum(item.required for item in chosen) == sum(item.required for item in self.items)
        )

    def completed(self, start: Iterable[Item] = ()) -> list[Item]:
        """A choice that the program allows: as much of `start` as fits, then the most valuable."""
        required = [item for item in self.items if item.required]
        rest = sorted((item for item in self.items if self.filled or item.value > 0), key=lambda i: -i.value)
        chosen: dict[str, Item] = {}
        for item in (*required, *start, *rest):
            if len(chosen) == self.places:
                break
            chosen.setdefault(item.event, item)
        return list(chosen.values())

    def pruned(self) -> "Program":
        """The same program without items that are in no optimum.

        Whatever else is chosen, some free item adds at least `floor`, so an item that cannot add
        as much would be swapped for it. An item earns its era's reward only when alone in that era,
        and then it could be swapped for the era's best.
        """
        floor = self._floor()
        if floor is None:
            return self
        era_best: dict[Span, int] = {}
        for item in self.items:
            era_best[item.era] = max(item.value, era_best.get(item.era, item.value))

        def may_be_chosen(item: Item) -> bool:
            most = item.value + self.section_reward
            return most >= floor or (most >= era_best[item.era] and most + self.era_reward >= floor)

        return replace(self, items=tuple(i for i in self.items if i.required or may_be_chosen(i)))

    def _floor(self) -> int | None:
        """What the last place is worth at least, if there are enough events to tell."""
        periods: dict[Span, dict[str, int]] = defaultdict(dict)
        for item in self.items:
            events = periods[item.period]
            events[item.event] = max(item.value, events.get(item.event, item.value))
        gains = [
            value - rank * self.crowding
            for events in periods.values()
            for rank, value in enumerate(sorted(events.values(), reverse=True))
        ]
        return sorted(gains)[-self.places] if len(gains) >= self.places else None
