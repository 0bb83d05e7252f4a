"""Solves a program with SCIP."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from typing import Any

from pyscipopt import Model, quicksum
from pyscipopt.scip import PY_SCIP_PARAMSETTING as SCIP_PARAMSETTING

from yearline_models.selection.program import Item, Program

_per_thread = threading.local()


def solve(
    program: Program, node_limit: int, *, start: Collection[Item] = (), fresh: bool = False
) -> tuple[list[Item], bool]:
    """The best choice found, and whether SCIP stopped before it had proved that.

    Which of several equal optima comes back may depend on `start`, and on what the thread's SCIP
    instance solved before. With `fresh` and no `start` it depends on the program alone.
    """
    model = _new_model() if fresh else _reused_model()
    try:
        model.setParam("limits/nodes", node_limit)
        incumbent = program.completed(start)
        picks = _state(model, program, incumbent)
        model.optimize()
        best = model.getBestSol()
        chosen = [item for item in program.items if model.getSolVal(best, picks[item.key]) > 0.5]
        return chosen, model.getStatus() != "optimal"
    finally:
        model.freeProb()


def _new_model() -> Any:
    model = Model()
    model.hideOutput()
    # The relaxation is tight, so the search aids cost more than they save.
    model.setPresolve(SCIP_PARAMSETTING.OFF)
    model.setHeuristics(SCIP_PARAMSETTING.OFF)
    model.setSeparating(SCIP_PARAMSETTING.OFF)
    model.disablePropagation()
    model.setParam("misc/usesymmetry", 0)
    model.setParam("misc/catchctrlc", False)  # signals belong to the process that hosts us
    model.setParam("misc/usesmalltables", True)
    model.setParam("timing/enabled", False)
    return model


def _reused_model() -> Any:
    """Loading SCIP's plugins takes longer than a solve."""
    if not hasattr(_per_thread, "model"):
        _per_thread.model = _new_model()
    _per_thread.model.createProbBasic()
    return _per_thread.model


def _state(model: Any, program: Program, incumbent: Collection[Item]) -> dict[str, Any]:
    """Write the program and its incumbent into `model`, and return each item's variable."""
    model.setMaximize()
    picks = {i.key: model.addVar(vtype="B", lb=int(i.required), obj=i.value) for i in program.items}
    held = {item.key for item in incumbent}
    ones = [picks[item.key] for item in incumbent]

    def sets(part: Callable[[Item], Hashable]) -> list[tuple[list[Any], int]]:
        """The variables of each event, period, era or section, and how many the incumbent sets."""
        keys: dict[Hashable, list[str]] = defaultdict(list)
        for item in program.items:
            keys[part(item)].append(item.key)
        return [([picks[key] for key in group], len(held.intersection(group))) for group in keys.values()]

    total = quicksum(picks.values())
    model.addCons(total == program.places if program.filled else total <= program.places)
    for members, _ in sets(lambda item: item.event):
        if len(members) > 1:
            model.addCons(quicksum(members) <= 1)
    # A period's second entry makes one pair, its third two more, and so on: no variable for each pair.
    for members, count in sets(lambda item: item.period):
        ranks = range(1, min(len(members), program.places))
        if extras := [model.addVar(vtype="B", obj=-rank * program.crowding) for rank in ranks]:
            model.addCons(quicksum(members) - quicksum(extras) <= 1)
            ones += extras[: max(0, count - 1)]
    eras, sections = sets(lambda item: item.era), sets(lambda item: item.section)
    for reward, groups in ((program.era_reward, eras), (program.section_reward, sections)):
        for members, count in groups if reward else ():
            covered = model.addVar(vtype="B", obj=reward)
            model.addCons(covered <= quicksum(members))
            ones += [covered] if count else []

    solution = model.createSol()
    for variable in ones:
        model.setSolVal(solution, variable, 1)
    model.addSol(solution)
    return picks
