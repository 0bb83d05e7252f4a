"""A short form of a sentence, made only by leaving out whole asides. In doubt, nothing is left out."""

from collections.abc import Iterator

from yearline_models.events.attachment import Attachment
from yearline_models.events.lexicon import HEDGES, NEGATIONS, REPORTING_VERBS
from yearline_models.events.tree import Word, root_of
from yearline_models.events.wording import Wording, cut_date

_SHORT_WORDS = 9  # a headline this short keeps its asides
_ASIDES = ("advcl", "appos", "relcl", "acl", "conj", "prep", "npadvmod", "advmod")
_QUOTES = '"“”'


def headline(wording: Wording, tree: list[Word], attachment: Attachment | None) -> str:
    root = root_of(tree)
    short = wording.copy()
    _cut_brackets(short, attachment)
    if attachment is not None and attachment.tie == "main_clause" and _can_lose_date(attachment):
        cut_date(short, attachment)
    if root.is_verb and root.subject is not None and root.tensed is not None:
        needed = {root} if attachment is None else {root, attachment.event, attachment.phrase}
        for aside in _asides(short, root):
            if sum(word.tag[0].isalpha() for word in short.words) <= _SHORT_WORDS:
                break
            if needed.isdisjoint(aside) and not _qualifies(aside):
                short.cut(aside)
    if short.words and short.words[-1].text == ".":
        short.words.pop()
    return short.text()


def _can_lose_date(attachment: Attachment) -> bool:
    """ "The last was in 1920" and "It did not open in 1920" say something else without their dates."""
    event = attachment.event
    return event.lemma not in ("be", "come", "date", "occur", "follow") and event.child("neg") is None


def _qualifies(aside: list[Word]) -> bool:
    """Whether leaving these words out could make the rest say more than the sentence does."""
    return any(
        (word.lower in HEDGES and word.text != "May") or word.lower in NEGATIONS or word.lower == "but"
        for word in aside
    )


def _cut_brackets(wording: Wording, attachment: Attachment | None) -> None:
    opened: list[Word] = []
    for word in list(wording.words):
        if word.text == "(":
            opened.append(word)
        elif word.text == ")" and opened:
            first = opened.pop()
            aside = [kept for kept in wording.words if first.index <= kept.index <= word.index]
            holds_event = attachment is not None and attachment.event in aside
            if not holds_event and not _qualifies(aside) and all(kept.head is not None for kept in aside):
                wording.words = [kept for kept in wording.words if kept not in aside]


def _asides(wording: Wording, root: Word) -> Iterator[list[Word]]:
    """Phrases that commas set off and that the clause does not need, the last first."""
    for word in reversed(list(wording.words)):
        if word.dep not in _ASIDES or word.head is None or word not in wording.words:
            continue
        below = set(word.subtree())
        places = [
            place for place, kept in enumerate(wording.words) if kept in below and kept.text not in ",."
        ]
        if not places:
            continue
        first, last = places[0], places[-1]
        if any(kept not in below and kept.text != "," for kept in wording.words[first:last]):
            continue
        if word.dep == "conj" and first and wording.words[first - 1].tag == "CC":
            first -= 1
        before, run, after = wording.words[:first], wording.words[first : last + 1], wording.words[last + 1 :]
        if _is_aside(word, root, before, after) and not _in_quotation(before) and not _in_quotation(run):
            yield run


def _is_aside(word: Word, root: Word, before: list[Word], after: list[Word]) -> bool:
    head = word.head
    assert head is not None
    ends = not after or (len(after) == 1 and after[0].text == ".")
    if not ends and after[0].text != ",":
        return False
    if word.dep == "conj":
        # A second clause; never the tail of a list, nor of what somebody said.
        is_clause = word.is_verb and head is root and root.lemma not in REPORTING_VERBS
        is_whole = root.child("dobj", "prep", "attr", "agent", "xcomp", "oprd") is not None
        return ends and is_clause and is_whole and (word.child("cc") is None or before[-1].text != ",")
    if before and before[-1].text != ",":
        return False
    if word.dep == "appos":
        # "Ulm, Germany" and "his son, John" need both halves; "John, a priest," does not.
        return (
            head.tag.startswith("NNP") and word.tag in ("NN", "NNS") and word.child("det", "poss") is not None
        )
    if word.dep in ("relcl", "acl"):
        return head.dep != "attr"
    if head is not root and not (ends and word.lower == "including"):
        return False
    if word.index < root.index:
        # An opening phrase may hold the name that a later pronoun stands for.
        return not any(kept.tag in ("PRP", "PRP$") or kept.lower in ("there", "this") for kept in after)
    return ends and (word.dep == "advcl" or word.lower in ("after", "following", "including", "with"))


def _in_quotation(words: list[Word]) -> bool:
    return sum(word.text.count(mark) for word in words for mark in _QUOTES) % 2 == 1
