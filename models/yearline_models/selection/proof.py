"""Proves, without the solver, that a choice is a program's only optimum.

A choice is a flow: one unit an entry runs from a source through its era, period and event, along
the item, and through its section to a sink. Each further unit through an era, period or section
gains no more than the one before. Any other choice differs from it by cycles in the residual
graph, so it is the only optimum exactly when every such cycle loses value.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable, Iterator

from yearline_models.selection.program import Item, Program

Arc = tuple[Hashable, Hashable, int, int]  # from, to, gain, and whether it adds an item


def is_only_optimum(program: Program, chosen: Collection[Item]) -> bool:
    if not program.allows(chosen):
        return False
    # A cycle that adds or drops an item gets a bonus too small to make up for a real loss. That turns
    # a tie into a gain, while going along one arc and straight back stays worth nothing.
    scale = len(program.items) + 1
    arcs: dict[Hashable, list[tuple[Hashable, int]]] = defaultdict(list)
    for tail, head, gain, swaps in _residual_arcs(program, chosen):
        arcs[tail].append((head, gain * scale + swaps))
    return not _has_gaining_cycle(arcs)


def _residual_arcs(program: Program, chosen: Collection[Item]) -> Iterator[Arc]:
    keys = {item.key for item in chosen}
    for item in program.items:
        if item.key not in keys:
            yield ("event", item.event), ("section", item.section), item.value, 1
        elif not item.required:
            yield ("section", item.section), ("event", item.event), -item.value, 1

    told = {item.event for item in chosen}
    for event, period in {item.event: item.period for item in program.items}.items():
        if event in told:
            yield ("event", event), ("period", period), 0, 0
        else:
            yield ("period", period), ("event", event), 0, 0

    in_period = Counter(item.period for item in chosen)
    for period, era in {item.period: item.era for item in program.items}.items():
        yield ("era", era), ("period", period), -program.crowding * in_period[period], 0
        if in_period[period]:
            yield ("period", period), ("era", era), program.crowding * (in_period[period] - 1), 0

    in_era = Counter(item.era for item in chosen)
    for era in dict.fromkeys(item.era for item in program.items):
        yield from _rewarded("source", ("era", era), in_era[era], program.era_reward)
    in_section = Counter(item.section for item in chosen)
    for section in dict.fromkeys(item.section for item in program.items):
        yield from _rewarded(("section", section), "sink", in_section[section], program.section_reward)

    if not program.filled:
        yield "source", "sink", 0, 0
        if len(chosen) < program.places:
            yield "sink", "source", 0, 0


def _rewarded(tail: Hashable, head: Hashable, flow: int, reward: int) -> Iterator[Arc]:
    """The arcs of a passage whose first unit alone earns `reward`."""
    yield tail, head, reward if flow == 0 else 0, 0
    if flow:
        yield head, tail, -reward if flow == 1 else 0, 0


def _has_gaining_cycle(arcs: dict[Hashable, list[tuple[Hashable, int]]]) -> bool:
    """Bellman-Ford from every node at once. A path that keeps gaining must come back on itself."""
    best: dict[Hashable, int] = {}
    came_from: dict[Hashable, Hashable] = {}
    queue, waiting = deque(arcs), set(arcs)
    while queue:
        tail = queue.popleft()
        waiting.remove(tail)
        for head, gain in arcs.get(tail, ()):
            if (reached := best.get(tail, 0) + gain) <= best.get(head, 0):
                continue
            ancestor: Hashable | None = tail
            while ancestor is not None:
                if ancestor == head:
                    return True
                ancestor = came_from.get(ancestor)
            best[head], came_from[head] = reached, tail
            if head not in waiting:
                waiting.add(head)
                queue.append(head)
    return False
