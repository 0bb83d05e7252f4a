"""Seeded, invented articles and their edit histories."""

import json
import random
from datetime import UTC, datetime, timedelta

from yearline_models.cache import digest
from yearline_models.publishing.edit import Edit
from yearline_models.timeline import Article, Revision
from yearline_streams.records import RevisionText

START = datetime(2020, 1, 1, tzinfo=UTC)
MONTHS = ["January", "March", "April", "June", "July", "September", "October", "December"]
SYLLABLES = [
    "al",
    "bor",
    "cas",
    "dun",
    "el",
    "far",
    "gor",
    "hal",
    "ist",
    "kel",
    "lor",
    "mar",
    "nor",
    "os",
    "ren",
]
EVENTS = [
    "King {0} founded the city of [[{1}]] in {year}.",
    "In {month} {year}, the army of {0} captured the fortress of {1}.",
    "The Treaty of {0} was signed on {day} {month} {year}.<ref>{{{{cite book |title=Annals of {1}}}}}</ref>",
    "A fire destroyed the cathedral of {0} in {year}.",
    "The province of {0} declared independence from {1} on {day} {month} {year}.",
    "In {year}, Queen {0} opened the university of {1}.",
    "Two years later, the council of {0} abolished the salt tax.",
]


def name(rng):
    return "".join(rng.choices(SYLLABLES, k=3)).capitalize()


def event(rng):
    when = {"year": rng.randint(1100, 1999), "month": rng.choice(MONTHS), "day": rng.randint(1, 28)}
    return rng.choice(EVENTS).format(name(rng), name(rng), **when)


def _edited(rng, sentences):
    sentences = list(sentences)
    place = rng.randrange(len(sentences))
    match rng.choice(["add", "add", "remove", "redate", "undated", "move"]):
        case "add":
            sentences.insert(place, event(rng))
        case "remove" if len(sentences) > 3:
            del sentences[place]
        case "redate":
            sentences[place] = sentences[place].replace("1", "2", 1).replace(" 2", " 1", 1).replace("5", "6")
        case "move":
            sentences.insert(rng.randrange(len(sentences)), sentences.pop(place))
        case _:
            sentences.insert(place, f"The valley of {name(rng)} is known for its orchards.")
    return sentences


def _wikitext(title, sentences):
    parts = [f"'''{title}''' is a country."]
    for first in range(0, len(sentences), 3):
        if first % 9 == 0:
            parts.append(f"== Part {'ABCDEFGHIJ'[first // 9 % 10]} ==")
        parts.append(" ".join(sentences[first : first + 3]))
    return "\n\n".join(parts)


def revision(page_id, number, text, *, title="Marland", editor="maren", **fields):
    return RevisionText(
        article=Article("testwiki", page_id, title),
        revision=Revision(number, START + timedelta(days=number)),
        edit=Edit(editor_kind="registered", editor=editor, size_bytes=len(text), content=digest(text)),
        text=text,
        **fields,
    )


def history(page_id, revisions, *, events=26, seed=0):
    """Additions, removals, new dates, moves, undated edits, blankings and reverts."""
    rng = random.Random(f"{seed} {page_id}")
    title = name(rng)
    states = [[event(rng) for _ in range(events)]]
    while len(states) < revisions:
        chance = rng.random()
        if not states[-1] or (chance < 0.1 and len(states) > 1 and states[-2]):
            states.append(states[-2])
        else:
            states.append([] if chance > 0.96 else _edited(rng, states[-1]))
    return [
        revision(page_id, number, _wikitext(title, sentences), title=title, editor=f"editor-{number % 3}")
        for number, sentences in enumerate(states, 1)
    ]


def interleaved(articles, revisions, **options):
    histories = [history(page_id, revisions, **options) for page_id in range(1, articles + 1)]
    return [one for turn in zip(*histories, strict=True) for one in turn]


def write_json_lines(path, revisions):
    rows = (
        {"title": one.article.title, "wikitext": one.text, "timestamp": one.revision.timestamp.isoformat()}
        for one in revisions
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def told(timeline):
    """What must be equal between a stream's timeline and a fresh one, from the type or from its JSON."""
    if isinstance(timeline, dict):
        return [(entry["date"]["edtf"], entry["text"]) for entry in timeline["entries"]]
    return [(entry.date.edtf, entry.text) for entry in timeline.entries]
