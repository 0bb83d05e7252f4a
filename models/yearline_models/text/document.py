"""An article as clean prose: blocks of sentences, with links and citations beside them."""

from typing import Literal

from msgspec import Struct

from yearline_models.timeline import Citation, Link

Markup = Literal["wikitext", "text"]
BlockKind = Literal["heading", "paragraph", "item", "row", "fact"]

MAX_ARTICLE_BYTES = 2 * 1024 * 1024  # MediaWiki's own limit


class Sentence(Struct, frozen=True):
    text: str
    links: tuple[Link, ...] = ()
    citations: tuple[Citation, ...] = ()
    # Names of references that are defined elsewhere: see `Document.citation`.
    reference_names: tuple[str, ...] = ()


class Block(Struct, frozen=True):
    """A heading, paragraph, list item, table row or infobox field.

    A heading has one sentence. A row has one a cell, and `labels` are their column headers.
    A fact is an infobox field, and `labels` are the infobox's kind and the field's name.
    """

    key: str  # a digest of all the other fields
    kind: BlockKind
    sentences: tuple[Sentence, ...]
    depth: int = 0  # a heading's level, or how deeply an item is nested
    labels: tuple[str, ...] = ()
