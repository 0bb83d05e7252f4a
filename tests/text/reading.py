"""Short ways to look at what the reader made of some markup."""

from yearline_models.text.reader import TextReader


def read(markup, kind="wikitext"):
    return TextReader().read(markup, kind)


def sentences(markup, kind="wikitext"):
    return [sentence for block in read(markup, kind).blocks for sentence in block.sentences]


def texts(markup, kind="wikitext"):
    return [sentence.text for sentence in sentences(markup, kind)]


def outline(markup, kind="wikitext"):
    return [(b.kind, b.depth, *(s.text for s in b.sentences)) for b in read(markup, kind).blocks]
