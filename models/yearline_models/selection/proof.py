"""Proves, without the solver, that a choice is a program's only optimum.

A choice is a flow: one unit an entry runs from a source through its era, period and event, along
the item, and through its section to a sink. Each further unit through an era, period or section
gains no more than the one before. Any other choice differs from it by cycles in the residual
graph, so it is the only optimum exactly when every such cycle loses value.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable, Iterator
from itertools import count

from yearline_models.selection.program import Item, Program

# Nodes are numbers, as hashing their names at every step would be most of the cost.
Arc = tuple[int, int, int, int]  # from, to, gain, and whether it adds or drops an item
_SOURCE, _SINK = 0, 1


def is_only_optimum(program: Program, chosen: Collection[Item]) -> bool:
    if not program.allows(chosen):
        return False
    # A cycle that adds or drops an item gets a bonus too small to make up for a real loss. That turns
    # a tie into a gain, while going along one arc and straight back stays worth nothing.
    scale = len(program.items) + 1
    numbers = count(_SINK + 1)
    residual = list(_residual_arcs(program, chosen, numbers))
    arcs: list[list[tuple[int, int]]] = [[] for _ in range(next(numbers))]
    for tail, head, gain, swaps in residual:
        arcs[tail].append((head, gain * scale + swaps))
    return not _has_gaining_cycle(arcs)


def _residual_arcs(program: Program, chosen: Collection[Item], numbers: Iterator[int]) -> Iterator[Arc]:
    def nodes() -> dict[Hashable, int]:
        return defaultdict(numbers.__next__)

    events, periods, eras, sections = nodes(), nodes(), nodes(), nodes()
    keys = {item.key for item in chosen}
    for item in program.items:
        event, section = events[item.event], sections[item.section]
        if item.key not in keys:
            yield event, section, item.value, 1
        elif not item.required:
            yield section, event, -item.value, 1

    told = {item.event for item in chosen}
    for name, span in {item.event: item.period for item in program.items}.items():
        yield (events[name], periods[span], 0, 0) if name in told else (periods[span], events[name], 0, 0)

    in_period = Counter(item.period for item in chosen)
    for span, wider in {item.period: item.era for item in program.items}.items():
        period, era, flow = periods[span], eras[wider], in_period.get(span, 0)
        yield era, period, -program.crowding * flow, 0
        if flow:
            yield period, era, program.crowding * (flow - 1), 0

    in_era: Counter[Hashable] = Counter(item.era for item in chosen)
    for part, era in eras.items():
        yield from _rewarded(_SOURCE, era, in_era[part], program.era_reward)
    in_section: Counter[Hashable] = Counter(item.section for item in chosen)
    for part, section in sections.items():
        yield from _rewarded(section, _SINK, in_section[part], program.section_reward)

    if not program.filled:
        yield _SOURCE, _SINK, 0, 0
        if len(chosen) < program.places:
            yield _SINK, _SOURCE, 0, 0


def _rewarded(tail: int, head: int, flow: int, reward: int) -> Iterator[Arc]:
    """The arcs of a passage whose first unit alone earns `reward`."""
    yield tail, head, reward if flow == 0 else 0, 0
    if flow:
        yield head, tail, -reward if flow == 1 else 0, 0


def _has_gaining_cycle(arcs: list[list[tuple[int, int]]]) -> bool:
    """Bellman-Ford from every node at once. A path that keeps gaining must come back on itself."""
    best, came_from, waiting = [0] * len(arcs), [-1] * len(arcs), [True] * len(arcs)
    queue = deque(range(len(arcs)))
    while queue:
        tail = queue.popleft()
        waiting[tail] = False
        for head, gain in arcs[tail]:
            if (reached := best[tail] + gain) <= best[head]:
                continue
            ancestor = tail
            while ancestor >= 0:
                if ancestor == head:
                    return True
                ancestor = came_from[ancestor]
            best[head], came_from[head] = reached, tail
            if not waiting[head]:
                waiting[head] = True
                queue.append(head)
    return False
