"""The hold at work: opening a hold for each new difference, and releasing those that are due."""

from collections.abc import Collection
from datetime import datetime, timedelta

from msgspec.structs import replace

from yearline_models.publishing.bounded import appended, updated
from yearline_models.publishing.differences import WITHDRAWAL, arrange, claim, differences, removal_id
from yearline_models.publishing.hold import Hold, Occasion, Verdict, open_holds, writers_doubt
from yearline_models.publishing.selection import fingerprint
from yearline_models.timeline import Change, Entry
from yearline_streams.stages.publish_state import PublishState, Turn

LAPSED_KEPT = 40
REJECTIONS_KEPT = 500
TOUCHED_KEPT = 100
# A report of a death usually comes with the removal of the category that says that its subject lives.
STILL_LIVING = timedelta(days=7)


def open_differences(turn: Turn) -> dict[str, Change]:
    return differences(turn.state.shown, turn.selection, withdrawn=turn.state.withdrawn is not None)


def reconsider(
    turn: Turn, signs: tuple[str, ...], *, undone: Collection[int] = (), ordered: bool = False
) -> None:
    """Bring the holds in line with a new selection.

    `signs` are those of the edit, `undone` the revisions that it reverts, and `ordered` says that an
    editor's command made the selection.
    """
    state, selection = turn.state, turn.selection
    living = state.living_at is not None and state.clock - state.living_at <= STILL_LIVING
    occasion = Occasion(state.clock, state.revision.id, signs, state.history, living, turn.config.hold_scale)
    # A blanking is no return, though an article's first timeline may well have been empty.
    returned = bool(selection.entries) and fingerprint(*selection.entries) in state.past_timelines
    changes = open_differences(turn)
    new = {change_id: change for change_id, change in changes.items() if change_id not in state.holds}
    opened = open_holds(new, occasion, state.holds, state.lapsed)
    holds = {}
    for change_id, change in changes.items():
        known = state.holds.get(change_id)
        hold = known or opened[change_id]
        if change.kind == "removed" or change.reason == "pinned":
            hold = replace(hold, reason=change.reason)
        if change.reason == "hidden":
            hold = replace(hold, verdict="approved", due_at=state.clock)
        elif state.rejected and claim(change) in state.rejected:
            hold = replace(hold, verdict="rejected")
        elif ordered and not known:
            hold = _by_order(hold, change, occasion, turn)
        elif not turn.config.hold or not state.started or returned or _undoes(change, undone, state):
            hold = replace(hold, due_at=min(hold.due_at, state.clock))
        if not known and not _is_ready(hold, turn):
            turn.counts["held_changes", "held"] += 1
        holds[change_id] = hold
    _replace_holds(turn, holds, undone)
    if state.rejected:
        # With the entry back, a later removal is another matter.
        settled = {removal_id(entry.id) for entry in selection.entries}
        state.rejected = tuple(name for name in state.rejected if name not in settled)


def release(turn: Turn) -> None:
    """Apply every difference that is ready and has room."""
    state, selection = turn.state, turn.selection
    changes = open_differences(turn)
    ready = [change_id for change_id, hold in state.holds.items() if _is_ready(hold, turn)]
    # Removals make the room that additions then take, an editor's first and then in order of falling due.
    ready.sort(
        key=lambda name: (
            changes[name].kind == "added",
            not state.holds[name].verdict,
            state.holds[name].due_at,
        )
    )
    room = max(len(selection.entries), selection.room)
    shown = {entry.id: entry for entry in state.shown}
    released = []
    for change_id in ready:
        change = changes[change_id]
        if change.kind == "added" and len(shown) >= room and state.holds[change_id].verdict:
            released += _evict(shown, changes, state, 1, forced=change.reason == "pinned")
        if change.kind == "added" and len(shown) >= room:
            continue
        if change is WITHDRAWAL:
            shown, state.withdrawn = {}, selection.withdrawn
        elif change.after is not None:
            shown[change.entry_id] = change.after
        else:
            shown.pop(change.entry_id, None)
        released.append(change_id)
    if not selection.withdrawn:
        released += _evict(shown, changes, state, len(shown) - room, forced=True)
        if shown or not selection.entries:
            state.withdrawn, state.started = None, True
    if released:
        state.shown = arrange(shown.values(), selection)
        _note_released(turn, released)


def judge(turn: Turn, change_id: str, verdict: Verdict) -> None:
    """Approve or reject a held change. With a rejected addition, an entry that it displaces stays."""
    state, changes = turn.state, open_differences(turn)
    hold, judged = state.holds[change_id], [change_id]
    if hold.kind == "added" and hold.verdict != verdict:
        displaced = [
            (other.revision_id != hold.revision_id, name)
            for name, other in state.holds.items()
            if changes[name].reason == "displaced" and other.verdict == hold.verdict
        ]
        if displaced and (verdict == "rejected" or hold.verdict == "rejected"):
            judged.append(min(displaced)[1])
    state.holds = state.holds | {name: replace(state.holds[name], verdict=verdict) for name in judged}
    claims = [claim(changes[name]) for name in judged]
    others = tuple(name for name in state.rejected if name not in claims)
    state.rejected = appended(others, claims if verdict == "rejected" else (), REJECTIONS_KEPT)
    turn.counts["held_changes", verdict] += 1


def next_release(state: PublishState) -> datetime | None:
    """When the next hold falls due. One that is due already waits for room, which another must make."""
    if state.locked:
        return None
    times = (hold.due_at for hold in state.holds.values() if hold.due_at > state.clock and not hold.verdict)
    return min(times, default=None)


def _replace_holds(turn: Turn, holds: dict[str, Hold], undone: Collection[int]) -> None:
    state = turn.state
    lapsed = {change_id: hold for change_id, hold in state.holds.items() if change_id not in holds}
    if lapsed:
        turn.counts["held_changes", "dropped"] += len(lapsed)
    # What a reverted edit wrote stays in doubt. What it only reshuffled or removed is innocent again.
    doubtful = {
        name: hold
        for name, hold in lapsed.items()
        if hold.reason in ("new", "edited") or hold.revision_id not in undone
    }
    remembered = updated(state.lapsed, doubtful, LAPSED_KEPT + len(doubtful))
    state.lapsed = {
        name: hold for name, hold in remembered.items() if name not in holds and hold.due_at > state.clock
    }
    state.holds = holds


def _is_ready(hold: Hold, turn: Turn) -> bool:
    if hold.verdict:
        return hold.verdict == "approved"
    return not turn.state.locked and (hold.due_at <= turn.state.clock or not turn.config.hold)


def _undoes(change: Change, undone: Collection[int], state: PublishState) -> bool:
    """Whether a revert takes back a published change, so that the entry is again as it was published."""
    return state.touched.get(change.entry_id) in undone and (
        change.after is None or fingerprint(change.after) in state.past_entries
    )


def _by_order(hold: Hold, change: Change, occasion: Occasion, turn: Turn) -> Hold:
    """What an editor's order brings about goes at once, except text that is itself still in doubt."""
    state = turn.state
    if change.after is not None:
        if state.locked and change.after.source_revision > state.locked_revision:
            return hold
        writer = writers_doubt(change, occasion)
        if (
            turn.config.hold
            and state.started
            and writer
            and writer.until > state.stamp
            and change.after.source_revision not in state.past_sources
        ):
            return replace(hold, due_at=writer.until, risks=writer.risks)
    return replace(hold, verdict="approved", due_at=state.clock)


def _evict(
    shown: dict[str, Entry], changes: dict[str, Change], state: PublishState, count: int, *, forced: bool
) -> list[str]:
    """Hasten held removals: of entries that are only displaced, and if `forced` of any."""
    leaving = sorted(
        (
            state.holds[change_id].verdict == "rejected",
            change.reason != "displaced",
            change.before.score,
            change_id,
        )
        for change_id, change in changes.items()
        if change.kind == "removed" and change.before and change.entry_id in shown
    )
    evicted = [
        change_id for rejected, deleted, _, change_id in leaving if forced or not (rejected or deleted)
    ]
    del evicted[max(0, count) :]
    for change_id in evicted:
        del shown[changes[change_id].entry_id]
    return evicted


def _note_released(turn: Turn, released: list[str]) -> None:
    state = turn.state
    holds = [state.holds[change_id] for change_id in released]
    for hold in holds:
        turn.reasons[hold.entry_id] = hold.reason
        if hold.since < max(state.clock, hold.due_at):
            turn.counts["held_changes", "released"] += 1
            turn.waits_s.append((state.stamp - hold.since).total_seconds())
    touched = {hold.entry_id: hold.revision_id for hold in holds if hold.entry_id}
    state.touched = updated(state.touched, touched, TOUCHED_KEPT + 2 * len(state.shown))
    # Any release puts the entries in order, which closes a difference of order as well.
    still_open = open_differences(turn)
    state.holds = {change_id: hold for change_id, hold in state.holds.items() if change_id in still_open}
