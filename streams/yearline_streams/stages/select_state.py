"""What the select stage remembers of an article. Fields may be added, never changed."""

from datetime import datetime

from msgspec import Raw, Struct

from yearline_models.publishing.identity import Ledger
from yearline_models.selection.selector import Solution
from yearline_models.timeline import Article, Revision
from yearline_streams.records import SCHEMA

NOTHING = Raw(b"null")


class Orders(Struct, frozen=True, omit_defaults=True):
    """The editors' standing orders that constrain the ILP."""

    pinned: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    length: int | None = None


class Visible(Struct, frozen=True, array_like=True, gc=False):
    hidden: bool
    at: datetime


class Memory(Struct, frozen=True):
    """What only a solve needs."""

    ledger: Ledger = Ledger()
    solution: Solution | None = None
    entry_ids: tuple[str, ...] = ()


class SelectState(Struct, kw_only=True):
    """A step changes a shallow copy, and replaces what a field holds rather than changing it.

    The large parts stay encoded, since most edits leave them as they are.
    """

    schema: int = SCHEMA
    article: Article
    sequence: int = 0

    # The newest revision.
    revision: Revision | None = None
    received_at: datetime | None = None
    scoring_digest: str = ""  # empty once any of its text has been erased
    scoring: Raw = NOTHING

    # The last solve.
    settings: str = ""
    memory: Raw = Raw(b"{}")
    selection_digest: str = ""
    selection: Raw = NOTHING

    # The page's life, each fact with the time of the event that set it.
    titled_at: datetime | None = None
    deleted: bool = False
    deleted_at: datetime | None = None
    away: bool = False  # outside article space
    away_at: datetime | None = None
    visibility: dict[int, Visible] = {}

    orders: Orders = Orders()
    command_ids: tuple[str, ...] = ()

    @property
    def withdrawn(self) -> str | None:
        return "deleted" if self.deleted else "moved" if self.away else None

    def is_hidden(self, revision_id: int) -> bool:
        return revision_id in self.visibility and self.visibility[revision_id].hidden
