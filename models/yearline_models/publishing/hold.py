"""When each difference falls due."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct

from yearline_models.publishing.differences import WITHDRAWAL
from yearline_models.publishing.history import History
from yearline_models.publishing.risk import change_risks, wait
from yearline_models.timeline import Change

# Further edits to an entry put it off until this many of their own waits have passed since the first.
PATIENCE = 3

Verdict = Literal["approved", "rejected"]


class Hold(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A difference that is not published yet. It holds no text."""

    entry_id: str
    kind: Literal["added", "changed", "removed"]
    reason: str
    revision_id: int  # the revision that opened it
    since: datetime
    due_at: datetime
    risks: tuple[str, ...] = ()
    verdict: Verdict | None = None  # an editor's, which overrules the clock


@dataclass(frozen=True, slots=True)
class Occasion:
    """The edit or order that brought a new selection."""

    now: datetime
    revision_id: int
    risks: tuple[str, ...]
    history: History
    living_person: bool
    scale: float

    def wait(self, risks: tuple[str, ...]) -> timedelta:
        return wait(risks) * self.scale


def open_hold(
    change_id: str, change: Change, occasion: Occasion, held: Mapping[str, Hold], lapsed: Mapping[str, Hold]
) -> Hold:
    """The hold for a difference that has just appeared. `held` and `lapsed` are by change id."""
    own = ("redirect",) if change is WITHDRAWAL else _content_risks(change, occasion)
    risks = (*occasion.risks, *own)
    since, due_at = occasion.now, occasion.now + occasion.wait(risks)

    if earlier := lapsed.get(change_id):
        # A revert has brought the difference back, and does not cut its first wait short.
        if earlier.due_at > due_at:
            due_at, risks = earlier.due_at, earlier.risks
    elif beneath := _still_waiting(change, held.values(), occasion.now):
        # An edit on top of a held one may still carry what that one did.
        since = beneath.since
        due_at = min(due_at, since + PATIENCE * occasion.wait(risks))
        if beneath.due_at > due_at:
            due_at, risks = beneath.due_at, beneath.risks

    older_text = change.after is not None and change.after.source_revision != occasion.revision_id
    if older_text and (writer := writers_wait(change, occasion)) and writer[0] > due_at:
        due_at, risks = writer
    return Hold(
        entry_id=change.entry_id,
        kind=change.kind,
        reason=change.reason,
        revision_id=occasion.revision_id,
        since=since,
        due_at=due_at,
        risks=risks,
        verdict="rejected" if earlier and earlier.verdict == "rejected" else None,
    )


def _still_waiting(change: Change, holds: Iterable[Hold], now: datetime) -> Hold | None:
    same = (hold for hold in holds if (hold.entry_id, hold.kind) == (change.entry_id, change.kind))
    return next((hold for hold in same if hold.due_at > now), None)


def _content_risks(change: Change, occasion: Occasion) -> tuple[str, ...]:
    """The risks in a change's own words. Old text that is merely chosen or displaced has none."""
    if change.after and change.kind == "added" and change.after.source_revision != occasion.revision_id:
        return ()
    if change.kind == "removed" and change.reason != "deleted":
        return ()
    return change_risks(change.before, change.after, living_person=occasion.living_person)


def writers_wait(change: Change, occasion: Occasion) -> tuple[datetime, tuple[str, ...]] | None:
    """Text that a recent edit wrote waits out that edit's risk, whoever brings it into the timeline."""
    if change.after is None or (written := occasion.history.find(change.after.source_revision)) is None:
        return None
    if change.before and change.before.source_revision == change.after.source_revision:
        return None
    risks = (*written.risks, *change_risks(change.before, change.after, living_person=occasion.living_person))
    return written.at + occasion.wait(risks), risks
