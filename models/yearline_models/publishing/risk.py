"""Signs that a change will be reverted, and the wait that they earn."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from yearline_models.publishing.edit import Edit
from yearline_models.publishing.history import History
from yearline_models.timeline import Entry

POINTS = {"anonymous editor": 3, "blanking": 3, "redirect": 3, "hidden revision": 3}


def edit_risks(edit: Edit, at: datetime, history: History) -> tuple[str, ...]:
    return ("anonymous editor",) if edit.editor_kind == "anonymous" else ()


def change_risks(before: Entry | None, after: Entry | None, *, living_person: bool) -> tuple[str, ...]:
    return ()


def wait(risks: Iterable[str]) -> timedelta:
    return timedelta(hours=6) if sum(POINTS[risk] for risk in risks) >= 3 else timedelta(minutes=10)
