"""The editors' commands that constrain the ILP: pin, hide and length."""

from collections.abc import Collection

from msgspec.structs import replace

from yearline_streams.records import Command
from yearline_streams.stages.select_state import Orders

ACTIONS = frozenset({"pin", "unpin", "hide", "unhide", "length"})
MAX_LENGTH = 500
MAX_ORDERS = 500


def obey(
    orders: Orders,
    command: Command,
    known: Collection[str],
    present: Collection[str],
    default_length: int,
) -> Orders | str:
    """The orders after `command`, or why it is refused.

    `known` are the ids that the article's entries have had, and `present` those still in its text.
    """
    pins = sum(entry_id in present for entry_id in orders.pinned)
    if command.action == "length":
        length = default_length if command.length is None else command.length
        if command.length is not None and not 1 <= command.length <= MAX_LENGTH:
            return f"the length must be from 1 to {MAX_LENGTH}"
        if length < pins:
            return f"{pins} entries are pinned: unpin some first"
        return replace(orders, length=command.length)

    entry_id = command.entry_id
    if entry_id is None:
        return f"{command.action} needs an entry_id"
    if entry_id not in known:
        return f"the timeline has no entry {entry_id}"
    pinned = tuple(other for other in orders.pinned if other != entry_id)
    hidden = tuple(other for other in orders.hidden if other != entry_id)
    if command.action == "unpin":
        return (
            replace(orders, pinned=pinned) if pinned != orders.pinned else f"entry {entry_id} is not pinned"
        )
    if command.action == "unhide":
        return (
            replace(orders, hidden=hidden) if hidden != orders.hidden else f"entry {entry_id} is not hidden"
        )
    if len(pinned) + len(hidden) >= MAX_ORDERS:
        return f"{MAX_ORDERS} entries are pinned or hidden already: unpin or unhide some first"
    if command.action == "hide":
        return replace(orders, pinned=pinned, hidden=(*hidden, entry_id))
    if entry_id not in present:
        return f"entry {entry_id} is no longer in the article: reject its removal to keep it"
    length = orders.length or default_length
    if entry_id not in orders.pinned and pins >= length:
        return f"all {length} entries are pinned: unpin one or raise the length"
    return replace(orders, pinned=(*pinned, entry_id), hidden=hidden)
