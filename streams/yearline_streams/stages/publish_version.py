"""Versions: what subscribers are sent when what they should see has changed."""

from copy import copy
from textwrap import shorten

from msgspec.structs import replace

from yearline_models.publishing.bounded import appended
from yearline_models.publishing.selection import fingerprint, substance
from yearline_models.timeline import Change, Changes, Entry, Timeline
from yearline_streams.stages.publish_state import PublishState, Turn
from yearline_streams.stages.step import Output
from yearline_streams.topics import Topic

TIMELINES_KEPT = 20
ENTRIES_KEPT = 60
SOURCES_KEPT = 500
HEADLINE_LENGTH = 90


def entries_of(state: PublishState) -> tuple[Entry, ...]:
    """The entries as subscribers see them."""
    return tuple(reworded(entry, state) for entry in state.shown)


def reworded(entry: Entry, state: PublishState) -> Entry:
    if entry.id not in state.rewordings:
        return entry
    text = state.rewordings[entry.id].text
    headline = shorten(text.removesuffix("."), HEADLINE_LENGTH, placeholder="…")
    return replace(
        entry,
        text=text,
        # A script without spaces has no word to stop at.
        headline=headline if headline != "…" else text[: HEADLINE_LENGTH - 1] + "…",
        links=tuple(link for link in entry.links if link.text in text),
        reworded=True,
    )


def publish(turn: Turn) -> None:
    """Send a version if one is called for."""
    state, last = turn.state, turn.published
    before, entries = entries_of(last), entries_of(state)
    changes = _changes(before, entries, turn)
    if state.summary and any(_unsettles(change, state.summary.entry_ids) for change in changes):
        state.summary, state.input_hash = None, ""
    if state.withdrawn:
        state.summary = None
    kind = _kind(turn, bool(changes) or [entry.id for entry in before] != [entry.id for entry in entries])
    if kind is None:
        return

    state.version += 1
    timeline = Timeline(
        version=state.version,
        published_at=state.stamp,
        article=state.article,
        revision=state.revision,
        entries=entries,
        summary=state.summary,
        empty_reason=None
        if entries or state.withdrawn
        else turn.selection.empty_reason or "the entries are being checked",
        withdrawn=state.withdrawn,
    )
    turn.outputs.append(Output(Topic.TIMELINES, timeline))
    if changes or state.withdrawn or turn.suppressed_revisions:
        told = Changes(
            version=state.version,
            published_at=state.stamp,
            article=state.article,
            revision=state.revision,
            changes=changes,
            withdrawn=state.withdrawn,
            suppressed_revisions=turn.suppressed_revisions,
        )
        turn.outputs.append(Output(Topic.CHANGES, told))
    if state.withdrawn:
        turn.outputs.append(Output(Topic.TIMELINES, None))
    turn.counts["versions", kind] += 1
    _remember(state)
    turn.published, turn.reasons, turn.erased, turn.suppressed_revisions = copy(state), {}, set(), ()


def _kind(turn: Turn, entries_differ: bool) -> str | None:
    state, last = turn.state, turn.published
    if state.withdrawn:
        # Readers may keep the changes of a redirected article, so they are told of a deletion or hiding too.
        return "withdrawal" if state.withdrawn != last.withdrawn or turn.suppressed_revisions else None
    if turn.suppressed_revisions:
        return "suppression"
    if entries_differ or last.withdrawn or not last.version:
        return "entries"
    if state.article != last.article:
        return "title"
    return "summary" if state.summary != last.summary else None


def _changes(before: tuple[Entry, ...], after: tuple[Entry, ...], turn: Turn) -> tuple[Change, ...]:
    withdrawn = turn.state.withdrawn is not None
    old = {entry.id: entry for entry in before}
    kept = {entry.id for entry in after}
    changes = []
    for entry in before:
        if entry.id in kept:
            continue
        if entry.id in turn.erased or withdrawn:
            changes.append(
                Change(
                    kind="removed",
                    entry_id=entry.id,
                    reason="suppressed" if entry.id in turn.erased else "withdrawn",
                )
            )
        else:
            changes.append(
                Change(kind="removed", entry_id=entry.id, reason=turn.reasons[entry.id], before=entry)
            )
    for entry in after:
        earlier = old.get(entry.id)
        if earlier is None:
            changes.append(
                Change(kind="added", entry_id=entry.id, reason=turn.reasons[entry.id], after=entry)
            )
        elif substance(earlier) != substance(entry):
            changes.append(
                Change(
                    kind="changed",
                    entry_id=entry.id,
                    reason="reworded" if turn.reasons.get(entry.id) == "reworded" else "edited",
                    before=None if entry.id in turn.erased else earlier,
                    after=entry,
                )
            )
    return tuple(changes)


def _unsettles(change: Change, told: tuple[str, ...]) -> bool:
    """A summary that does not say which entries it tells may tell any."""
    return change.kind != "added" and (not told or change.entry_id in told)


def _remember(state: PublishState) -> None:
    state.past_timelines = appended(state.past_timelines, [fingerprint(*state.shown)], TIMELINES_KEPT)
    # A shorter timeline must not make the longer one before it forgotten.
    limit = max(len(state.past_entries), ENTRIES_KEPT + 2 * len(state.shown))
    state.past_entries = appended(state.past_entries, map(fingerprint, state.shown), limit)
    # A revision that changed only a heading or a citation is no entry's source, yet its text went out.
    writers = (state.touched[entry.id] for entry in state.shown if entry.id in state.touched)
    sources = {*state.past_sources, *writers, *(entry.source_revision for entry in state.shown)}
    state.past_sources = tuple(sorted(sources)[-SOURCES_KEPT:])


def may_have_published(state: PublishState, revision_id: int) -> bool:
    """Whether text of this revision may be in some version."""
    sources = state.past_sources
    return revision_id in sources or (len(sources) == SOURCES_KEPT and revision_id < sources[0])
