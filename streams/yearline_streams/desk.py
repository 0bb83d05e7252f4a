"""What an editor sees and subscribers must not: held changes, standing orders, and who gave them."""

from datetime import datetime

from msgspec import Struct

from yearline_models.timeline import Article, Change, Entry
from yearline_streams.records import Command, Record


class HeldChange(Struct, frozen=True, kw_only=True):
    id: str  # names this very difference, so that an approval cannot pass a later one
    change: Change
    revision_id: int
    since: datetime
    due_at: datetime | None  # None while it waits for an editor
    risks: tuple[str, ...] = ()


class Audit(Record, frozen=True, kw_only=True, tag="audit"):
    """A command and what came of it."""

    article: Article
    command: Command
    refused: str | None = None  # why it had no effect


class Desk(Record, frozen=True, kw_only=True, tag="desk"):
    """An article's desk, written whenever it changes. A tombstone follows a withdrawal."""

    article: Article
    sequence: int  # a reader keeps the highest
    held: tuple[HeldChange, ...] = ()
    pinned: tuple[str, ...] = ()
    hidden: tuple[Entry, ...] = ()
    frozen: bool = False
    approval_required: bool = False
    length: int | None = None
    recent_commands: tuple[Audit, ...] = ()  # oldest first
    runners_up: tuple[Entry, ...] = ()  # the best events that are not entries, with ids that can be pinned
    rejected: tuple[HeldChange, ...] = ()  # an approval takes a rejection back
