"""When each difference falls due."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.publishing import risk
from yearline_models.publishing.differences import WITHDRAWAL
from yearline_models.publishing.history import History
from yearline_models.publishing.signs import change_signs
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


class Doubt(NamedTuple):
    until: datetime
    risks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Occasion:
    """The edit, hiding or order that brought a new selection."""

    now: datetime
    revision_id: int
    signs: tuple[str, ...]
    history: History
    living_person: bool
    scale: float

    def doubt(self, signs: tuple[str, ...], start: datetime) -> Doubt:
        if self.living_person:
            signs = (*signs, "living person")
        return Doubt(start + risk.wait(signs) * self.scale, risk.risks(signs))


def open_holds(
    changes: Mapping[str, Change], occasion: Occasion, held: Mapping[str, Hold], lapsed: Mapping[str, Hold]
) -> dict[str, Hold]:
    """Holds for the differences that have just appeared. Everything is by change id."""
    own = {name: _own_signs(change, occasion) for name, change in changes.items()}
    shared = (*occasion.signs, *(sign for signs in own.values() for sign in signs if sign in risk.TAINTING))
    # An addition that was displaced while it waited is as much in doubt when it comes back tidied.
    beneath = {hold.entry_id: hold for hold in lapsed.values() if hold.kind == "added"}
    beneath |= {hold.entry_id: hold for hold in held.values() if hold.reason != "deleted"}
    holds = {}
    for name, change in changes.items():
        below = beneath.get(change.entry_id) if change.after else None
        holds[name] = _open(change, (*shared, *own[name]), occasion, below, lapsed.get(name))
    return _without_gaps(_in_one_version(holds, occasion))


def _in_one_version(holds: dict[str, Hold], occasion: Occasion) -> dict[str, Hold]:
    """An edit's short waits end together, rather than in versions a minute apart."""
    soon = occasion.now + risk.SHORT_WAIT * occasion.scale
    short = {name: hold for name, hold in holds.items() if hold.due_at <= soon}
    due_at = max((hold.due_at for hold in short.values()), default=soon)
    return holds | {name: replace(hold, due_at=due_at) for name, hold in short.items()}


def _without_gaps(holds: dict[str, Hold]) -> dict[str, Hold]:
    """An entry stays until the one that takes its place is due."""
    holds = dict(holds)
    additions = sorted(
        (hold for hold in holds.values() if hold.kind == "added"), key=lambda hold: hold.due_at
    )
    removals = sorted(
        (name for name in holds if holds[name].kind == "removed"),
        key=lambda name: holds[name].reason != "displaced",
    )
    for name, addition in zip(removals, reversed(additions), strict=False):
        if addition.due_at > holds[name].due_at:
            holds[name] = replace(holds[name], due_at=addition.due_at, risks=addition.risks)
    return holds


def _open(
    change: Change, signs: tuple[str, ...], occasion: Occasion, beneath: Hold | None, earlier: Hold | None
) -> Hold:
    """`beneath` is the entry's hold before this edit, and `earlier` a lapsed one for this very difference."""
    now, doubts = occasion.now, []
    if beneath and beneath.verdict == "rejected":
        signs = (*signs, "follows a rejected change")
    if _is_older_text(change, occasion) and (writer := writers_doubt(change, occasion)):
        doubts.append(writer)
    since, own = now, occasion.doubt(signs, now)
    if earlier:
        # A revert has brought the difference back, and does not cut its first wait short.
        doubts.append(Doubt(earlier.due_at, earlier.risks))
    elif beneath and beneath.due_at > now:
        # An edit on top of a held one may still carry what that one did.
        doubts.append(Doubt(beneath.due_at, beneath.risks))
        since = beneath.since
        own = Doubt(min(own.until, since + PATIENCE * (own.until - now)), own.risks)
    doubt = max([own, *doubts])
    return Hold(
        entry_id=change.entry_id,
        kind=change.kind,
        reason=change.reason,
        revision_id=occasion.revision_id,
        since=since,
        due_at=doubt.until,
        risks=doubt.risks,
    )


def writers_doubt(change: Change, occasion: Occasion) -> Doubt | None:
    """Text that a recent edit wrote waits out that edit's risk, whoever brings it into the timeline."""
    if change.after is None or (written := occasion.history.find(change.after.source_revision)) is None:
        return None
    signs = (*written.signs, *change_signs(change.before, change.after, living_person=occasion.living_person))
    return occasion.doubt(signs, written.at)


def _own_signs(change: Change, occasion: Occasion) -> tuple[str, ...]:
    if change is WITHDRAWAL:
        return ("redirect",)
    if _is_older_text(change, occasion):
        return ()
    return change_signs(change.before, change.after, living_person=occasion.living_person)


def _is_older_text(change: Change, occasion: Occasion) -> bool:
    """Whether the change brings in a sentence that an earlier edit wrote."""
    if change.after is None or change.after.source_revision == occasion.revision_id:
        return False
    return change.before is None or change.before.source_revision != change.after.source_revision
