"""The public JSON, a timeline a line."""

from collections.abc import Iterable, Iterator

import msgspec

from yearline_models.timeline import Timeline


def write(timelines: Iterable[Timeline]) -> Iterator[str]:
    for timeline in timelines:
        yield msgspec.json.encode(timeline).decode() + "\n"
