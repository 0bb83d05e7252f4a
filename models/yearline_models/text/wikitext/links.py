"""What the target of a wiki link stands for."""

import re
from typing import Literal
from urllib.parse import unquote

from yearline_models.text.characters import clean_line, decode_entities

TargetKind = Literal["article", "category", "hidden", "elsewhere"]

_REDIRECT = re.compile(r"[\s\ufeff]*+#REDIRECT\s*+:?\s*+\[\[:?([^\[\]|\n]{1,500})(?:\|[^\[\]\n]*)?\]\]", re.I)
_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]{2,9}){0,2}|simple|minnan|tokipona")
_ELSEWHERE = frozenset(
    """w wikt wiktionary s wikisource q wikiquote b wikibooks n wikinews c commons d wikidata m meta v voy mw
    species wikispecies wikivoyage wikipedia wp help template user talk special portal draft media doi
    iarchive""".split()  # noqa: SIM905
)


def redirect_target(text: str) -> str | None:
    found = _REDIRECT.match(text)
    return (canonical_title(clean_line(found[1])) or None) if found else None


def canonical_title(target: str) -> str:
    """A title as MediaWiki stores it, without any section."""
    if "%" in target or "&" in target or "_" in target or "  " in target:
        target = clean_line(decode_entities(unquote(target)).replace("_", " "))
    title = target.partition("#")[0].strip()
    return title[:1].upper() + title[1:]


def target_kind(target: str) -> TargetKind:
    """Files and links to other languages are hidden; links to other projects show only their text."""
    prefix, colon, _ = target.partition(":")
    if not colon:
        return "article"
    prefix = prefix.strip()
    lower = prefix.lower()
    if lower == "category":
        return "category"
    if not prefix or lower in _ELSEWHERE or lower.endswith(" talk"):
        return "elsewhere"
    return "hidden" if lower in ("file", "image") or _LANGUAGE.fullmatch(prefix) else "article"
