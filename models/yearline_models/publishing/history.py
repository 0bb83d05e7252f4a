"""An article's recent edits, and how its editors' work has fared."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from yearline_models.publishing.bounded import updated
from yearline_models.publishing.edit import Edit

EDITS_KEPT = 40
EDITORS_KEPT = 150
REVERT_REACH = 16  # as far back as MediaWiki looks for a manual revert
DIGEST_LENGTH = 10


class PastEdit(Struct, frozen=True, array_like=True, gc=False):
    revision_id: int
    at: datetime
    content: str
    editor: str
    size_bytes: int
    risks: tuple[str, ...]
    reverted: bool = False


class Standing(Struct, frozen=True, array_like=True, gc=False):
    edits: int = 0
    reverted: int = 0


class History(Struct, frozen=True):
    edits: tuple[PastEdit, ...] = ()
    editors: dict[str, Standing] = {}

    def undone_by(self, edit: Edit) -> tuple[PastEdit, ...]:
        """The edits that `edit` takes back by restoring an earlier text exactly."""
        content = edit.content[:DIGEST_LENGTH]
        if content and edit.size_bytes:
            for age, past in enumerate(reversed(self.edits[-REVERT_REACH:])):
                if past.content == content:
                    return self.edits[len(self.edits) - age :]
        return ()

    def find(self, revision_id: int) -> PastEdit | None:
        return next((past for past in reversed(self.edits) if past.revision_id == revision_id), None)

    def standing(self, edit: Edit) -> Standing:
        return self.editors.get(editor_of(edit), Standing())

    def after(self, revision_id: int, at: datetime, edit: Edit, risks: tuple[str, ...]) -> "History":
        editor = editor_of(edit)
        undone = self.undone_by(edit)
        standings: dict[str, Standing] = {}
        for past in undone:
            if past.editor and past.editor != editor and not past.reverted:
                old = standings.get(past.editor) or self.editors.get(past.editor, Standing())
                standings[past.editor] = Standing(old.edits, old.reverted + 1)
        if editor:
            old = self.standing(edit)
            standings[editor] = Standing(old.edits + 1, old.reverted)
        edits = (
            *self.edits[: len(self.edits) - len(undone)],
            *(replace(past, reverted=True) for past in undone),
            PastEdit(revision_id, at, edit.content[:DIGEST_LENGTH], editor, edit.size_bytes, risks),
        )
        return History(edits[-EDITS_KEPT:], updated(self.editors, standings, EDITORS_KEPT))


def editor_of(edit: Edit) -> str:
    return (edit.editor or "")[:DIGEST_LENGTH]
