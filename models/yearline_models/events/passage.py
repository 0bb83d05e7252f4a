"""All that matters of one block, found without its article and without the parser."""

import re

import msgspec
from msgspec import Struct

from yearline_models.cache import digest
from yearline_models.dates.mentions import Mention, find_mentions
from yearline_models.events import facts, sections
from yearline_models.events.antecedents import antecedent
from yearline_models.events.attachment import could_date_event
from yearline_models.events.lexicon import EVENT_NOUNS
from yearline_models.events.rows import row_statements
from yearline_models.events.statement import Statement, context_only, joined, statement
from yearline_models.text.document import Block, BlockKind, Sentence

MAX_HEADING_CHARACTERS = 200
_DEEPEST_HEADING = 6
_SHORT_ITEM_WORDS = 6  # a shorter opening, such as "Colombia.", takes the next sentence with it
_CAPITALISED = re.compile(r"[A-Z]\w+")
_LEADS_ON = re.compile(r"[:?,;][\"”]?$")


class Passage(Struct, frozen=True):
    kind: BlockKind
    depth: int
    statements: tuple[Statement, ...]
    name: str = ""  # a heading's text, or a fact's field
    infobox: str = ""
    is_label: bool = False  # its first date passes down to undated items below it
    always_matters: bool = False  # otherwise it matters only below a label
    reference_names: tuple[str, ...] = ()
    key: str = ""  # a digest of all the rest


def read_passage(block: Block) -> tuple[Passage, int]:
    """The passage and its size in bytes."""
    if block.kind == "heading":
        passage = _heading(block.sentences[0].text if block.sentences else "", block.depth)
    elif block.kind == "fact":
        passage = _fact(block)
    elif block.kind == "row":
        passage = Passage("row", 1, tuple(row_statements(block)))
    else:
        passage = _text(block)
    encoded = msgspec.msgpack.encode(passage)
    whole = msgspec.structs.replace(
        passage,
        always_matters=passage.always_matters or any(each.mentions for each in passage.statements),
        reference_names=tuple(name for each in passage.statements for name in each.source.reference_names),
        key=digest(encoded),
    )
    return whole, len(encoded)


def _heading(text: str, depth: int) -> Passage:
    text = text[:MAX_HEADING_CHARACTERS]
    mentions = find_mentions(text, standalone=True)
    statements = (context_only(mentions),)
    return Passage(
        "heading", depth, statements, text, is_label=_is_only_date(text, mentions), always_matters=True
    )


def _is_only_date(text: str, mentions: tuple[Mention, ...]) -> bool:
    return bool(mentions) and mentions[0].label_end >= len(text)


def _fact(block: Block) -> Passage:
    infobox, field = block.labels
    if not block.sentences or not facts.is_wanted(field):
        return Passage("fact", 0, ())
    source = joined(list(block.sentences[:1]), block.sentences[0].text[:MAX_HEADING_CHARACTERS])
    mentions = find_mentions(source.text, standalone=True) if facts.holds_date(field) else ()
    return Passage("fact", 0, (Statement(source, mentions, "none", ""),), field, infobox, always_matters=True)


def _text(block: Block) -> Passage:
    sentences = list(block.sentences)
    if not sentences:
        return Passage(block.kind, block.depth, ())
    is_item, first = block.kind == "item", sentences[0].text
    mentions = find_mentions(first, standalone=is_item)
    if len(sentences) == 1 and _is_only_date(first, mentions):
        # A line that is only a date heads what follows, however it is marked up.
        depth = _DEEPEST_HEADING + 1 + block.depth
        return Passage("heading", depth, (context_only(mentions),), is_label=True, always_matters=True)
    if mentions and mentions[0].label_end:
        opening, used = _opening(sentences, mentions[0].label_end)
        statements = [statement(opening, mentions, "label"), *_prose(sentences, used)]
        return Passage("item", max(block.depth, 1), tuple(statements), is_label=is_item)
    if any(mention.use == "plain" and not mention.bracketed for mention in mentions) or (
        mentions and not is_item
    ):
        statements = [_sentence(sentences, 0, mentions), *_prose(sentences, 1)]
        return Passage(block.kind, block.depth, tuple(statements))
    if mentions and _may_be_event(first, mentions):
        statements = [_sentence(sentences, 0, mentions), *_prose(sentences, 1)]
    elif _LEADS_ON.search(first):
        statements = [context_only(mentions), *_prose(sentences, 1)]
    else:
        statements = [statement(sentences[0], mentions, "inherited"), *_prose(sentences, 1)]
    return Passage(block.kind, block.depth, tuple(statements))


def _opening(sentences: list[Sentence], label_end: int) -> tuple[Sentence, int]:
    """The text after a date label, and how many sentences it took."""
    text, used = sentences[0].text[label_end:].strip(), 1
    while used < len(sentences) and text.count(" ") + 1 < _SHORT_ITEM_WORDS:
        text = f"{text} {sentences[used].text}".strip()
        used += 1
    return joined(sentences[:used], text), used


def _prose(sentences: list[Sentence], first: int) -> list[Statement]:
    mentioned = ((place, find_mentions(sentences[place].text)) for place in range(first, len(sentences)))
    return [_sentence(sentences, place, mentions) for place, mentions in mentioned if mentions]


def _sentence(sentences: list[Sentence], place: int, mentions: tuple[Mention, ...]) -> Statement:
    source = sentences[place]
    text = source.text
    if not _may_be_event(text, mentions) or _LEADS_ON.search(text) or sections.gives_setting(text):
        return context_only(mentions)
    before = [sentence.text for sentence in sentences[max(0, place - 9) : place]]
    return statement(source, mentions, "own", antecedent=antecedent(before, text))


def _may_be_event(text: str, mentions: tuple[Mention, ...]) -> bool:
    """Whether parsing could find a date that is an event's."""
    for mention in mentions:
        if not could_date_event(mention):
            continue
        if not mention.bracketed:
            return True
        names = _CAPITALISED.findall(text[max(0, mention.start - 50) : mention.start])
        if any(name.lower() in EVENT_NOUNS or name in ("Treaty", "Peace", "Council") for name in names):
            return True
    return False
