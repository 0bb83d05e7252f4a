"""An article's recent edits, and how its editors' work has fared."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.publishing.bounded import updated
from yearline_models.publishing.edit import Edit

EDITS_KEPT = 30
EDITORS_KEPT = 150
REVERT_REACH = 16  # a revert undoes at most 15 edits, as MediaWiki counts it
DIGEST_LENGTH = 10


class PastEdit(Struct, frozen=True, array_like=True, gc=False):
    revision_id: int
    at: datetime
    content: str
    editor: str
    size_bytes: int
    signs: tuple[str, ...]
    is_revert: bool = False
    reverted: bool = False


class Standing(Struct, frozen=True, array_like=True, gc=False):
    """One editor's record on one article."""

    first_hour: int  # since 1970
    edits: int = 0
    reverted: int = 0  # by others


class History(Struct, frozen=True):
    edits: tuple[PastEdit, ...] = ()
    editors: dict[str, Standing] = {}

    def undone_by(self, edit: Edit) -> tuple[PastEdit, ...]:
        """The edits that `edit` takes back by restoring an earlier text. Blanking again is no revert."""
        content = edit.content[:DIGEST_LENGTH]
        if content and edit.size_bytes:
            for age, past in enumerate(reversed(self.edits[-REVERT_REACH:])):
                if past.content == content:
                    return self.edits[len(self.edits) - age :]
        return ()

    def find(self, revision_id: int) -> PastEdit | None:
        return next((past for past in reversed(self.edits) if past.revision_id == revision_id), None)

    def standing(self, editor: str, at: datetime) -> Standing:
        return self.editors.get(editor) or Standing(hour_of(at))

    def after(self, revision_id: int, at: datetime, edit: Edit, signs: tuple[str, ...]) -> "History":
        editor = editor_of(edit)
        undone = self.undone_by(edit)
        standings: dict[str, Standing] = {}
        for past in undone:
            if past.editor and past.editor != editor and not past.reverted:
                old = standings.get(past.editor) or self.standing(past.editor, at)
                standings[past.editor] = Standing(old.first_hour, old.edits, old.reverted + 1)
        # An address earns no trust, and passers-by would push the regulars out.
        if editor and edit.editor_kind != "anonymous":
            old = self.standing(editor, at)
            standings[editor] = Standing(old.first_hour, old.edits + 1, old.reverted)
        newest = PastEdit(
            revision_id, at, edit.content[:DIGEST_LENGTH], editor, edit.size_bytes, signs, bool(undone)
        )
        kept = self.edits[: len(self.edits) - len(undone)]
        edits = (*kept, *[replace(past, reverted=True) for past in undone], newest)
        return History(edits[-EDITS_KEPT:], updated(self.editors, standings, EDITORS_KEPT))


def editor_of(edit: Edit) -> str:
    return (edit.editor or "")[:DIGEST_LENGTH]


def hour_of(at: datetime) -> int:
    return int(at.timestamp()) // 3600
