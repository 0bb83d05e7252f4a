"""Signs for and against an edit, and against what it does to an entry. Their weights are in `risk`."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from yearline_models.publishing.edit import Edit
from yearline_models.publishing.history import History, editor_of, hour_of
from yearline_models.timeline import Entry

# Wikipedia's own thresholds for an autoconfirmed and an extended confirmed account.
NEW_ACCOUNT_EDITS = 10
ESTABLISHED_EDITS = 500
ESTABLISHED_GROUPS = frozenset({"extendedconfirmed", "sysop", "rollbacker", "reviewer", "autoreviewer"})
REGULAR_EDITS = 5
STEADY_EDITS = 3
LARGE_REMOVAL_BYTES = 500
BLANKING_SHARE = 0.3
RECENT_EDITS = 10
ATTACK_WINDOW = timedelta(days=3)

_SECTION = re.compile(r"/\*.*?\*/")
# Summaries that the mobile editor suggests, and their like.
_STOCK = re.compile(r"(i )?(fixed|added|made|changed|corrected)\b.{0,22}")
_JARGON = re.compile(
    r"\[\[|\{\{|\b(?:wp:|mos:|(?:ce|c/e|rm|rvv?|refs?|cite|citations?|source[sd]?|wikif\w+|link(?:s|ed)?"
    r"|copy ?edit\w*|tweak\w*|fmt|format\w*|lede|lead|infobox|per|dab|template|cat)\b)"
)
_GRAVE = re.compile(
    r"\b(?:die[ds]|dead|death|passed away|kill|murder|assassinat|suicide|overdos|arrest|accus|alleg|charged"
    r"|convict|indict|guilty|jail|prison|sentenced|sued|rap(?:e[ds]?|ist)\b|abus|assault|harass|molest|fraud"
    r"|scandal|affair\b|corrupt|brib|terroris|racis|nazi|p(?:a?e)dophil|cancer|diagnos|came out\b)",
    re.IGNORECASE,
)
_ABUSIVE = re.compile(
    r"(?i:\b(?:fuck|shit|bitch|cunt|nigg|fagg?(?:ot|s?\b)|retard(?:s|ed)?\b|whore|slut|penis|vagina|boob"
    r"|poo+p|fart(?:s|ed)?\b|stupid|idiot|dumb\b|loser|suck(?:s|ed)\b|ass(?:hole)?\b|butt\b|sexy|lol\b"
    r"|lmao|haha|your mom|i (?:love|hate|am)\b))"
    r"|([a-z])\1{3}|!!|\?\?"
)


def edit_signs(edit: Edit, at: datetime, history: History) -> tuple[str, ...]:
    """`history` is the article's before the edit."""
    return (*_editor_signs(edit, at, history), *_summary_signs(edit), *_conduct_signs(edit, at, history))


def change_signs(before: Entry | None, after: Entry | None, *, living_person: bool) -> tuple[str, ...]:
    """For an entry that an edit writes or rewrites."""
    if after is None:
        return ()
    signs = []
    if before and before.date.edtf != after.date.edtf:
        signs.append("changed date")
    if not after.citations and before is None:
        signs.append("uncited new claim")
    elif not after.citations and before and (before.citations or signs):
        signs.append("no citation")
    if living_person and (
        _gains(_GRAVE, before, after) or ("changed date" in signs and _GRAVE.search(after.text))
    ):
        signs.append("death or allegation")
    if _gains(_ABUSIVE, before, after):
        signs.append("abusive language")
    return tuple(signs)


def _editor_signs(edit: Edit, at: datetime, history: History) -> Iterator[str]:
    editor = editor_of(edit)
    standing = history.standing(editor, at)
    kept = standing.edits - standing.reverted
    known_a_day = hour_of(at) - standing.first_hour >= 24
    count = edit.editor_edit_count
    if edit.editor_kind in ("anonymous", "bot"):
        yield "bot" if edit.editor_kind == "bot" else "anonymous editor"
    elif (count or 0) >= ESTABLISHED_EDITS or not ESTABLISHED_GROUPS.isdisjoint(edit.editor_groups):
        yield "established account"
    elif known_a_day and kept >= REGULAR_EDITS:
        yield "regular editor"
    elif not (known_a_day and kept):
        yield "new to the article"
        if kept >= STEADY_EDITS:
            yield "steady run of edits"
    if edit.editor_kind == "registered" and count is not None and count < NEW_ACCOUNT_EDITS:
        yield "new account"
    if standing.reverted and 4 * standing.reverted >= standing.edits:
        yield "often reverted"
    if editor and any(past.reverted and past.editor == editor for past in history.edits[-RECENT_EDITS:]):
        yield "just reverted"


def _summary_signs(edit: Edit) -> Iterator[str]:
    summary = _SECTION.sub("", edit.comment).strip().lower()
    if not summary:
        yield "no edit summary"
    elif _JARGON.search(summary):
        yield "fluent edit summary"
    elif _STOCK.fullmatch(summary):
        yield "stock edit summary"


def _conduct_signs(edit: Edit, at: datetime, history: History) -> Iterator[str]:
    if not history.edits:
        return
    last = history.edits[-1]
    removed = last.size_bytes - edit.size_bytes
    if history.undone_by(edit):
        yield "edit war" if last.is_revert else "revert"
    elif removed > BLANKING_SHARE * last.size_bytes:
        yield "blanking"
    elif removed > LARGE_REMOVAL_BYTES:
        yield "large removal"
    reverted_at = [past.at for past in history.edits if past.is_revert]
    if len(reverted_at) >= 2 and at - reverted_at[-2] < ATTACK_WINDOW:
        yield "article under attack"
    elif not reverted_at and len(history.edits) >= RECENT_EDITS:
        yield "calm article"


def _gains(words: re.Pattern[str], before: Entry | None, after: Entry) -> bool:
    """Whether the entry has such words that it had not before."""

    def found(entry: Entry | None) -> set[str]:
        return (
            {match[0].lower() for match in words.finditer(f"{entry.section}\n{entry.text}")}
            if entry
            else set()
        )

    return bool(found(after) - found(before))
