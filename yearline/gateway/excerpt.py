"""Part of a timeline, for a page with less room or a narrower story."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Query
from msgspec.structs import replace

from yearline.cli.flags import year
from yearline_models.timeline import Timeline


class Excerpt(NamedTuple):
    length: int | None = None
    from_year: int | None = None
    to_year: int | None = None

    def of(self, timeline: Timeline, pinned: Collection[str]) -> Timeline:
        """The entries that touch the years; if they are too many, the pinned and then the best."""
        within = [
            entry
            for entry in timeline.entries
            if (self.from_year is None or entry.date.end_year >= self.from_year)
            and (self.to_year is None or entry.date.start_year <= self.to_year)
        ]
        ranked = sorted(within, key=lambda entry: (entry.id not in pinned, -entry.score))
        kept = {entry.id for entry in ranked[: self.length]}
        summary = timeline.summary
        if summary and len(within) < len(timeline.entries):
            told = set(summary.entry_ids)
            summary = summary if told and told <= {entry.id for entry in within} else None
        return replace(
            timeline,
            entries=tuple(entry for entry in within if entry.id in kept),
            summary=summary,
            empty_reason="no event falls in these years"
            if timeline.entries and not within
            else timeline.empty_reason,
        )


async def _excerpt(
    length: Annotated[int | None, Query(ge=1, description="At most this many entries.")] = None,
    first: Annotated[str, Query(alias="from", description="The first year, such as 1066 or 44BC.")] = "",
    last: Annotated[str, Query(alias="to", description="The last year.")] = "",
) -> Excerpt:
    try:
        from_year, to_year = (year(text) if text else None for text in (first, last))
    except ValueError as error:
        raise HTTPException(422, str(error)) from None
    if from_year is not None and to_year is not None and from_year > to_year:
        raise HTTPException(422, f"from ({first}) is after to ({last}): swap them")
    return Excerpt(length, from_year, to_year)


AskedExcerpt = Annotated[Excerpt, Depends(_excerpt)]
