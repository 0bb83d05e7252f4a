"""Taking out text that Wikipedia has deleted or hidden. No hold, freeze or pin stands in the way."""

from collections.abc import Collection

from msgspec.structs import replace

from yearline_models.publishing.selection import Selection, substance, wording
from yearline_streams.stages.publish_state import PublishState, Turn
from yearline_streams.stages.publish_version import may_have_published


def withdraw(turn: Turn) -> None:
    """The page is deleted, or has left article space."""
    state = turn.state
    if state.holds:
        turn.counts["held_changes", "dropped"] += len(state.holds)
    state.withdrawn, state.started = turn.selection.withdrawn, False
    state.shown, state.holds, state.lapsed, state.touched = (), {}, {}, {}
    state.rewordings, state.audits = {}, ()


def suppress(turn: Turn, revision_id: int) -> None:
    """Take out what a hidden revision wrote, unless the newest visible revision has it."""
    state, selection = turn.state, turn.selection
    vouched = set() if revision_id == state.revision.id else {substance(entry) for entry in selection.entries}
    shown = []
    for entry in state.shown:
        if entry.source_revision == revision_id:
            source = _visible_source(entry.id, wording(entry.date, entry.text), selection)
            if source is None:
                turn.erased.add(entry.id)
                continue
            entry = replace(entry, source_revision=source)
        elif state.touched.get(entry.id) == revision_id and substance(entry) not in vouched:
            # The sentence is older, but the hidden revision may have written what stands around it.
            entry = replace(entry, section="", links=(), citations=())
            turn.erased.add(entry.id)
        shown.append(entry)
    state.shown = tuple(shown)
    _suppress_rewordings(turn, revision_id)
    if turn.erased or may_have_published(state, revision_id):
        turn.suppressed_revisions = (revision_id,)


def _suppress_rewordings(turn: Turn, revision_id: int) -> None:
    """An editor's text goes with the text that it was made from."""
    state = turn.state
    kept = {}
    for entry_id, rewording in state.rewordings.items():
        if rewording.source_revision != revision_id:
            kept[entry_id] = rewording
        elif (source := _visible_source(entry_id, rewording.wording, turn.selection)) is not None:
            kept[entry_id] = replace(rewording, source_revision=source)
    lost = state.rewordings.keys() - kept.keys()
    turn.erased |= lost
    state.rewordings = kept
    if lost or may_have_published(state, revision_id):
        _blank_audits(state, {rewording.text for rewording in kept.values()})


def _blank_audits(state: PublishState, texts_in_use: Collection[str]) -> None:
    """Rewordings that are no longer in use have no known source, so any of them may repeat hidden text."""
    state.audits = tuple(
        audit
        if audit.command.text in texts_in_use
        else replace(audit, command=replace(audit.command, text=None))
        for audit in state.audits
    )


def _visible_source(entry_id: str, words: str, selection: Selection) -> int | None:
    for entry in selection.entries:
        if wording(entry.date, entry.text) == words:
            return entry.source_revision
    standby = selection.standby.get(entry_id)
    return standby.source_revision if standby and standby.wording == words else None
