"""SCIP, the pruning and the proof, each held against trying every choice."""

import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from tests.selection.cases import candidate, random_candidate
from yearline_models.selection.config import SelectionConfig
from yearline_models.selection.formulation import formulate
from yearline_models.selection.periods import eras_and_periods
from yearline_models.selection.printed import solve_as_printed
from yearline_models.selection.program import Item, Program
from yearline_models.selection.proof import is_only_optimum
from yearline_models.selection.selector import select
from yearline_models.selection.solver import solve


def random_program(rng):
    """Values are small, so that ties are common."""
    items = []
    for index in range(rng.randint(1, 9)):
        event = rng.randrange(8)
        value, section = rng.randint(-3, 9), rng.choice("ABC")
        items.append(Item(f"k{index}", value, f"e{event}", (event // 2,), (event // 4,), section))
    if rng.random() < 0.3:
        items[0] = replace(items[0], required=True)
    places = rng.randint(1, min(4, len({item.event for item in items})))
    return Program(tuple(items), places, *(rng.randrange(4) for _ in range(3)), filled=rng.random() < 0.5)


def allowed_choices(program):
    sizes = range(program.places + 1)
    return [
        choice for size in sizes for choice in combinations(program.items, size) if program.allows(choice)
    ]


def optima(program):
    choices = allowed_choices(program)
    best = max(map(program.value, choices))
    return {frozenset(choice) for choice in choices if program.value(choice) == best}


def test_a_choice_is_valued_as_the_program_says():
    items = (
        Item("a", 10, "a", (1,), (0,), "A"),
        Item("b", 20, "b", (1,), (0,), "A"),
        Item("c", 30, "c", (1,), (0,), "B"),
        Item("d", 40, "d", (2,), (9,), "C"),
    )
    program = Program(items, 4, crowding=7, era_reward=5, section_reward=2)
    assert program.value(items) == 100 - 3 * 7 + 2 * 5 + 3 * 2


@pytest.mark.parametrize(
    "offset", [0, 50_000_000], ids=["small values", "values that differ in the 8th digit"]
)
def test_scip_finds_the_brute_force_optimum_at_its_first_node(offset):
    rng = random.Random(1)
    for _ in range(300):
        program = random_program(rng)
        program = replace(program, items=tuple(replace(i, value=i.value + offset) for i in program.items))
        chosen, stopped_early = solve(program, 1, start=rng.choice(allowed_choices(program)))
        assert frozenset(chosen) in optima(program)
        assert not stopped_early


def test_pruning_keeps_every_optimum():
    rng = random.Random(2)
    programs = [random_program(rng) for _ in range(1500)]
    for program in programs:
        assert optima(program.pruned()) == optima(program)
    assert sum(len(p.pruned().items) < len(p.items) for p in programs) > 500


def test_the_proof_accepts_a_single_optimum_and_nothing_else():
    rng = random.Random(3)
    tied = 0
    for _ in range(300):
        program = random_program(rng)
        best = optima(program)
        tied += len(best) > 1
        for choice in allowed_choices(program):
            assert is_only_optimum(program, choice) == (best == {frozenset(choice)})
    assert tied > 30


def test_selection_from_candidates_equals_brute_force():
    rng = random.Random(4)
    for _ in range(60):
        candidates = [random_candidate(rng, f"k{index}", years=4) for index in range(10)]
        config = SelectionConfig(length=rng.randint(1, 4), latest=rng.randrange(2))
        wishes = {"pinned": frozenset({f"k{rng.randrange(20)}"}), "hidden": frozenset({"k3"})}
        best = optima(formulate(candidates, config, **wishes))
        keys = set(select(candidates, config, **wishes).keys)
        assert keys in [{item.key for item in choice} for choice in best]


def greedy_oracle(candidates, length):
    """The paper's penalty folded into each year's ranking: its nth entry loses 2 (n - 1)."""
    taken, gains = Counter(), {}
    for c in sorted(candidates, key=lambda c: -c.score):
        gains[c.key] = c.score - 2000 * taken[c.date.start_year]
        taken[c.date.start_year] += 1
    return set(sorted(gains, key=gains.get, reverse=True)[:length])


@pytest.mark.parametrize("seed", range(8))
def test_the_printed_program_the_compact_one_and_the_greedy_oracle_agree(seed):
    rng = random.Random(seed)
    # Scores differ in their last three digits, so no penalty can make two gains equal.
    scores = [1000 * rng.randrange(6) + rest for rest in rng.sample(range(0, 1000, 10), 16)]
    candidates = [candidate(f"k{i}", 1900 + rng.randrange(5), score) for i, score in enumerate(scores)]
    length = rng.choice([3, 7, 10, 20])
    printed = solve_as_printed(candidates, length)
    assert not printed.stopped_early
    assert set(printed.keys) == greedy_oracle(candidates, length)
    assert select(candidates, SelectionConfig("paper", length)).keys == printed.keys


def test_every_period_lies_within_one_era():
    """The pruning and the proof both rest on this."""
    rng = random.Random(8)
    for _ in range(200):
        spans = [
            tuple(rng.choices([0, 0, 0, 0, 0, 1], k=rng.randint(1, 9))) for _ in range(rng.randint(1, 80))
        ]
        eras, periods = eras_and_periods(spans)
        assert len({(periods[span], eras[span]) for span in spans}) == len(set(periods.values()))
