"""The paper's methods that need no solver."""

from collections import Counter

from yearline_models.selection.program import Item, Program


def highest(program: Program) -> list[Item]:
    """The most valuable items, wherever they stand. With random scores this is the date baseline."""
    return program.completed()


def round_robin(program: Program) -> list[Item]:
    """Each section's best item, then each one's second best, and so on.

    The paper does not say which sections a last, partial round serves: here, those with the best items.
    """
    taken: Counter[str] = Counter()
    rounds: dict[str, int] = {}
    ranked = sorted(program.items, key=lambda item: (not item.required, -item.value))
    for item in ranked:
        rounds[item.key] = taken[item.section]
        taken[item.section] += 1
    return program.completed(sorted(ranked, key=lambda item: rounds[item.key]))
