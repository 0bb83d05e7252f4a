"""What the publish stage remembers of an article. Fields may be added, never changed."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from msgspec import Raw, Struct

from yearline_models.publishing.config import PublishConfig
from yearline_models.publishing.history import History
from yearline_models.publishing.hold import Hold
from yearline_models.publishing.selection import Selection
from yearline_models.timeline import Article, Entry, Revision, Summary
from yearline_streams.codec import decode_part
from yearline_streams.desk import Audit
from yearline_streams.records import SCHEMA
from yearline_streams.stages.step import Output


class Rewording(Struct, frozen=True):
    """An editor's text for an entry, and the text of Wikipedia's that it was made from."""

    text: str
    wording: str
    source_revision: int


class Asking(Struct, frozen=True):
    """A summary that has been asked for and has not come."""

    attempts: int = 0
    again_at: datetime | None = None  # on the wall clock; None until a replayed article has had a tick


class PublishState(Struct, kw_only=True):
    """A step changes a shallow copy, and replaces what a field holds rather than changing it."""

    schema: int = SCHEMA
    article: Article
    revision: Revision
    clock: datetime  # the latest time in the log; for a replayed article, in its revisions
    overtaken_at: datetime | None = None  # the latest time on a summary or command
    replayed: bool = False
    ended: bool = False  # a replay has no more revisions
    sequence: int = 0
    selection_digest: str = ""
    selection: Raw = Raw(b"{}")
    history: History = History()
    living_at: datetime | None = None  # when the article was last known to be about a living person

    # The last version. `shown` is in Wikipedia's words, before rewordings.
    version: int = 0
    shown: tuple[Entry, ...] = ()
    summary: Summary | None = None
    withdrawn: str | None = None
    started: bool = False  # there has been a timeline since the page was created or restored

    # The hold, by change id.
    holds: dict[str, Hold] = {}
    lapsed: dict[str, Hold] = {}  # those that ended early, until they would have been due

    # What has been published, without its text.
    past_timelines: tuple[str, ...] = ()
    past_entries: tuple[str, ...] = ()
    past_sources: tuple[int, ...] = ()
    touched: dict[str, int] = {}  # for each entry id, the revision behind its last published change

    # The desk.
    frozen: bool = False
    approval_required: bool = False
    locked_revision: int = 0  # the newest revision when the first of those two was set
    rejected: tuple[str, ...] = ()  # claims
    rewordings: dict[str, Rewording] = {}
    command_ids: tuple[str, ...] = ()
    audits: tuple[Audit, ...] = ()
    desk_sequence: int = 0
    desk_digest: str = ""

    # The summary.
    input_hash: str = ""
    asking: Asking | None = None

    @property
    def stamp(self) -> datetime:
        """The time of a version that is made now."""
        return max(self.clock, self.overtaken_at or self.clock)

    @property
    def locked(self) -> bool:
        """Changes wait for an editor, not for the clock."""
        return self.frozen or self.approval_required


@dataclass
class Turn:
    """The work on one record: the draft of the new state, and what is to be sent and counted."""

    state: PublishState
    config: PublishConfig
    published: PublishState  # as it was at the last version, or at the start of the turn
    outputs: list[Output] = field(default_factory=list)
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    waits_s: list[float] = field(default_factory=list)
    # For the next version: why each entry came or went, and what Wikipedia has hidden.
    reasons: dict[str, str] = field(default_factory=dict)
    erased: set[str] = field(default_factory=set)
    suppressed_revisions: tuple[int, ...] = ()

    @cached_property
    def selection(self) -> Selection:
        return decode_part(self.state.selection, Selection)

    def adopt(self, digest: str, selection: Raw) -> None:
        self.selection = decode_part(selection, Selection)
        self.state.selection_digest, self.state.selection = digest, selection.copy()
