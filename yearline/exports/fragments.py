"""Unstyled pieces of HTML, for the formats that carry it inside: TimelineJS and Atom."""

from html import escape

from yearline.exports import wording
from yearline_models.timeline import Article, Changes, Entry, Timeline


def text(content: str) -> str:
    return escape(wording.plain(content))


def link(content: str, url: str | None) -> str:
    url = wording.web_url(url)
    return f'<a href="{escape(url)}">{text(content)}</a>' if url else text(content)


def entry(article: Article, entry: Entry) -> str:
    notes = wording.entry_notes(entry)
    notes.append(link(entry.section or "Introduction", wording.section_url(article, entry)))
    notes += [link(name, cited.url) for cited in entry.citations if (name := wording.citation_name(cited))]
    return f"<p>{text(entry.text)}</p><p><small>{' · '.join(notes)}</small></p>"


def summary(timeline: Timeline) -> str:
    if timeline.summary is None:
        return ""
    return f"<p><em>{wording.summary_label(timeline.summary)}:</em> {text(timeline.summary.text)}</p>"


def credit(version: Timeline | Changes) -> str:
    article, attribution = version.article, version.attribution
    return (
        f"<p><small>From {link(article.title, article.url)}, "
        f"{link(wording.source(version.revision), version.revision.url)}. "
        f"{text(attribution.credit)} Licence: {link(attribution.licence, attribution.url)}.</small></p>"
    )
