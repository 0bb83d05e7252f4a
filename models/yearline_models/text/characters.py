"""One spelling for each character, and none that can hide or reorder text."""

import html
import re
import unicodedata

_UNSEEN = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"  # controls
    "\xad\u034f\u180e\u200b\u2060-\u2065\ufeff"  # soft hyphens and other characters of no width
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # marks and overrides of direction
    "\ud800-\udfff\ufff9-\ufffc\ufffe\uffff"  # lone surrogates, annotations, non-characters
    "\U00040000-\U000e007f"  # unassigned planes, in which `marks` writes, and invisible tags
)
_SPACES = "\x0b\x0c\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_TERMINAL_COLOUR = r"\x1b\[[0-9;]{0,20}m"
_UNWANTED = re.compile(rf"([{_SPACES}])|{_TERMINAL_COLOUR}|[{_UNSEEN}]")
_SUSPECT = re.compile(f"[{_SPACES}{_UNSEEN}]")
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};|nbsp|[mn]dash)")


def clean_characters(text: str) -> str:
    """Composed accents and plain spaces, with nothing invisible but tabs and line feeds."""
    if _SUSPECT.search(text):
        text = _UNWANTED.sub(lambda found: " " if found[1] else "", text)
    return text if text.isascii() else unicodedata.normalize("NFC", text.replace("\u2011", "-"))


def clean_line(text: str) -> str:
    return " ".join(clean_characters(text).split())


def decode_entities(text: str) -> str:
    return _ENTITY.sub(_decode, text) if "&" in text else text


def _decode(entity: re.Match[str]) -> str:
    if set(entity[0]) <= set("&nbsp;"):  # editors misspell this one
        return " "
    decoded = clean_characters(html.unescape(entity[0].rstrip(";") + ";"))
    return " " if decoded.isspace() else decoded
