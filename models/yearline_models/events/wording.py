"""Cuts words out of a sentence and mends the punctuation, so that it can stand without its paragraph."""

import re
from collections.abc import Iterable, Sequence

from yearline_models.events.attachment import Attachment
from yearline_models.events.lexicon import CONNECTIVE_PHRASES, CONNECTIVES
from yearline_models.events.tree import Word, root_of

_INNER_CONNECTIVES = frozenset(
    {"also", "consequently", "however", "meanwhile", "moreover", "nevertheless", "then", "therefore", "thus"}
)
_LOOSE_ENDS = " ,;:–—-"
_CLOSED = re.compile(r"[.!?][\"”’')\]]*$")


class Wording:
    """The words of a clause that are still kept."""

    def __init__(self, sentence: str, words: Iterable[Word]) -> None:
        self._sentence = sentence
        self.words = list(words)

    def copy(self) -> "Wording":
        return Wording(self._sentence, self.words)

    def cut(self, words: Sequence[Word]) -> None:
        """Remove a run of words, with the commas that set it off."""
        while words and words[0].text == ",":
            words = words[1:]
        while words and words[-1].text in (",", "."):
            words = words[:-1]
        if not words:
            return
        before = [word for word in self.words if word.index < words[0].index]
        after = [word for word in self.words if word.index > words[-1].index]
        comma_before = bool(before) and before[-1].text == ","
        if after and after[0].text == ",":
            closes_date = after[1:] and after[1].tag in ("IN", "VBD") and "," in (w.text for w in words)
            opens_clause = after[1:] and after[1].tag in ("CC", "WDT", "WP", "WRB", "VBG")
            if comma_before:
                before.pop()
            if not before or ((comma_before or closes_date) and not opens_clause):
                del after[0]
        elif comma_before and (not after or after[0].text in (".", ";")):
            before.pop()
        self.words = before + after

    def text(self) -> str:
        parts = []
        previous = None
        for word in self.words:
            if previous is not None and word.index == previous.index + 1:
                parts.append(self._sentence[previous.end : word.start])
            elif previous is not None and word.text not in (",", ".", ";", ":", ")", "'s", "’s"):
                parts.append(" ")
            parts.append(word.text)
            previous = word
        return capitalised("".join(parts).rstrip(_LOOSE_ENDS))


def capitalised(text: str) -> str:
    """With a capital first, unless the first word has its own case, as "iPod" has."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first.islower() else text


def as_sentence(text: str) -> str:
    text = capitalised(text.rstrip(_LOOSE_ENDS))
    return text if _CLOSED.search(text) else text + "."


def cut_connectives(wording: Wording) -> None:
    """Drop "However," and its kin: they join the sentence to one that the reader does not see."""
    root = root_of(wording.words)
    while opening := _opening_connective(wording.words):
        wording.cut(opening)
    for word in root.children:
        is_loose = word.dep == "advmod" and not word.children and word.index < root.index
        if is_loose and word.lower in _INNER_CONNECTIVES and word in wording.words:
            wording.cut([word])


def _opening_connective(words: list[Word]) -> list[Word]:
    for length in range(min(4, len(words) - 3), 0, -1):
        opening, following = words[:length], words[length]
        phrase = " ".join(word.lower for word in opening)
        if any(word.head is None for word in opening):
            continue
        if following.text == "," and (phrase in CONNECTIVES or phrase in CONNECTIVE_PHRASES):
            return opening
        # Without a comma, "Later kings", "So many" and "However hard" must stay.
        head = opening[0].head
        is_adverb = opening[0].dep in ("advmod", "cc") and not opening[0].children
        on_clause = head is not None and (head.head is None or head.lower in ("in", "on"))
        if phrase in CONNECTIVES and is_adverb and on_clause:
            return opening
    return []


def cut_date(wording: Wording, attachment: Attachment) -> bool:
    """Drop a time phrase if it is an adverbial with nothing else hanging on it. Says whether it did."""
    adverbial, mention = attachment.adverbial, attachment.mention
    if adverbial.dep not in ("prep", "npadvmod", "advmod") or attachment.is_limit:
        return False
    if mention.preposition not in ("", "in", "on", "at", "during") or adverbial.lower in ("of", "for", "to"):
        return False
    below = set(adverbial.subtree())
    inside = [word for word in wording.words if word.start < mention.end and mention.start < word.end]
    if not inside:
        return False
    first = min(inside[0].index, adverbial.index, *(word.index for word in below if word.lower == "the"))
    run = [word for word in wording.words if first <= word.index <= inside[-1].index]
    if len(run) - len(inside) > 5 or any(word.is_verb or word.head is None for word in run):
        return False
    if any(
        word.tag[0].isalpha() and word.tag != "HYPH"
        for word in below.difference(run)
        if word in wording.words
    ):
        return False
    wording.cut(run)
    return True
