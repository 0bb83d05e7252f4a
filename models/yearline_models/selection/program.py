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
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.selection.periods import Span

_VALUE = attrgetter("value")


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
    places: int  # no more than there are events
    crowding: int
    era_reward: int = 0
    section_reward: int = 0
    filled: bool = True  # every place is taken, even at a loss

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
        rest = sorted(
            (item for item in self.items if self.filled or item.value > 0), key=_VALUE, reverse=True
        )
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
        if not self.items:
            return self
        ranked = sorted(self.items, key=_VALUE, reverse=True)
        floor = self._floor(ranked)
        era_best = {item.era: item.value for item in reversed(ranked)}
        least = {
            era: min(floor, max(best, floor - self.era_reward)) - self.section_reward
            for era, best in era_best.items()
        }
        return replace(self, items=tuple([i for i in self.items if i.required or i.value >= least[i.era]]))

    def _floor(self, ranked: list[Item]) -> int:
        """What the last place is worth at least. `ranked` has the most valuable item first."""
        ahead: dict[Span, int] = defaultdict(int)
        gains: dict[str, int] = {}
        for item in ranked:
            if item.event not in gains:
                gains[item.event] = item.value - ahead[item.period] * self.crowding
                ahead[item.period] += 1
        return sorted(gains.values())[-self.places]
