"""The editor's desk: the commands that publish owns, the audit, and the view of what is held."""

from msgspec.structs import replace

from yearline_models.cache import digest
from yearline_models.publishing.bounded import appended
from yearline_models.publishing.selection import wording
from yearline_streams.codec import encode
from yearline_streams.desk import Audit, Desk, HeldChange
from yearline_streams.records import Command
from yearline_streams.stages.publish_hold import judge, open_differences
from yearline_streams.stages.publish_state import Rewording, Turn
from yearline_streams.stages.step import Output
from yearline_streams.topics import Topic

COMMAND_IDS_KEPT = 100
AUDITS_KEPT = 20
MAX_REWORDINGS = 500
MAX_TEXT_LENGTH = 1000


def obey(turn: Turn, command: Command) -> str | None:
    """Carry out a command, or say why not."""
    state = turn.state
    if turn.selection.gone:
        return "the timeline is withdrawn"
    match command.action:
        case "reword" | "unreword":
            return _reword(turn, command)
        case "approve" | "reject":
            if command.change_id is None:
                return f"{command.action} needs a change_id"
            if command.change_id not in state.holds:
                return (
                    f"change {command.change_id} is not held: it has been published, undone or edited since"
                )
            judge(turn, command.change_id, "approved" if command.action == "approve" else "rejected")
        case "freeze" | "unfreeze" | "require-approval" | "waive-approval":
            if not state.locked:
                state.locked_revision = state.revision.id
            if command.action in ("freeze", "unfreeze"):
                state.frozen = command.action == "freeze"
            else:
                state.approval_required = command.action == "require-approval"
        case _:
            return f"{command.action} must be written to the scored topic"
    return None


def audit(turn: Turn, command: Command, refused: str | None) -> None:
    state = turn.state
    # A refused text has no known source, so nothing could erase it later.
    record = Audit(
        article=state.article, command=replace(command, text=None) if refused else command, refused=refused
    )
    state.command_ids = appended(state.command_ids, [command.id], COMMAND_IDS_KEPT)
    state.audits = (*state.audits, record)[-AUDITS_KEPT:]
    turn.outputs.append(Output(Topic.AUDIT, record))
    turn.counts["commands", "refused" if refused else "applied"] += 1


def show_desk(turn: Turn) -> None:
    """Send the desk if it has changed. An article that has nothing on its desk has none."""
    state, selection = turn.state, turn.selection
    desk = Desk(
        article=state.article,
        sequence=0,
        held=_held(turn, rejected=False),
        rejected=_held(turn, rejected=True),
        pinned=selection.pinned,
        hidden=selection.hidden,
        runners_up=selection.runners_up,
        frozen=state.frozen,
        approval_required=state.approval_required,
        length=selection.length,
        recent_commands=state.audits,
    )
    bare = desk == Desk(article=state.article, sequence=0)
    if selection.gone or (bare and (state.withdrawn or not state.desk_digest)):
        if state.desk_digest:
            state.desk_digest = ""
            turn.outputs.append(Output(Topic.DESK, None))
    elif (name := digest(encode(desk))) != state.desk_digest:
        state.desk_digest = name
        state.desk_sequence += 1
        turn.outputs.append(Output(Topic.DESK, replace(desk, sequence=state.desk_sequence)))


def _held(turn: Turn, *, rejected: bool) -> tuple[HeldChange, ...]:
    state = turn.state
    holds = {name: hold for name, hold in state.holds.items() if (hold.verdict == "rejected") == rejected}
    changes = open_differences(turn) if holds else {}
    held = []
    for change_id, hold in holds.items():
        for_editor = rejected or (state.locked and not hold.verdict)
        for_room = not for_editor and (hold.verdict or hold.due_at <= state.clock)
        held.append(
            HeldChange(
                id=change_id,
                change=replace(changes[change_id], reason=hold.reason),
                revision_id=hold.revision_id,
                since=hold.since,
                due_at=None if for_editor else hold.due_at,
                risks=(*hold.risks, "waiting for room") if for_room else hold.risks,
            )
        )
    return tuple(held)


def _reword(turn: Turn, command: Command) -> str | None:
    state, entry_id = turn.state, command.entry_id
    if entry_id is None:
        return f"{command.action} needs an entry_id"
    rewordings = {other: rewording for other, rewording in state.rewordings.items() if other != entry_id}
    entry = next((one for one in (*state.shown, *turn.selection.entries) if one.id == entry_id), None)
    text = " ".join((command.text or "").split())
    if command.action == "unreword":
        if entry_id not in state.rewordings:
            return f"entry {entry_id} is not reworded" if entry else f"the timeline has no entry {entry_id}"
    elif entry is None:
        return f"the timeline has no entry {entry_id}"
    elif not 0 < len(text) <= MAX_TEXT_LENGTH:
        return f"reword needs a text of 1 to {MAX_TEXT_LENGTH} characters"
    elif len(rewordings) >= MAX_REWORDINGS:
        return f"{MAX_REWORDINGS} entries are reworded already: unreword some first"
    else:
        rewordings[entry_id] = Rewording(text, wording(entry.date, entry.text), entry.source_revision)
    state.rewordings = rewordings
    turn.reasons[entry_id] = "reworded"
    return None
