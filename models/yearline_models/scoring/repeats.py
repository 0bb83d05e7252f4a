"""Finds the tellings of one event: the lead and the infobox repeat the body, and sections each other."""

from collections import defaultdict
from collections.abc import Sequence

from yearline_models.scoring.profile import Profile

_LIFE_EVENTS = frozenset({"birth", "death"})
_MOST_COMPARED = 100  # so that thousands of events in one year cost linear time


def group_tellings(profiles: Sequence[Profile], title_stems: frozenset[str]) -> list[int]:
    """For each event of one year, the index of the telling that stands for it, which may be its own.

    The most exactly dated tellings come first, and each later one joins the likest whose date lies
    within its own. Comparing with that telling alone keeps a chain of likenesses from merging events.
    """
    moments = [_moment(profile) for profile in profiles]
    stems = [profile.stems - title_stems for profile in profiles]
    leaders: dict[tuple[int | str, ...], list[int]] = defaultdict(list)
    result = list(range(len(profiles)))
    for index in sorted(result, key=lambda i: (-len(moments[i]), profiles[i].is_summary)):
        moment, best = moments[index], 0.0
        for other in leaders[moment][:_MOST_COMPARED]:
            likeness = _likeness(profiles[index], profiles[other], stems[index], stems[other], len(moment))
            if likeness >= 1 and likeness > best:
                result[index], best = other, likeness
        if result[index] == index:
            for depth in range(len(moment) + 1):
                leaders[moment[:depth]].append(index)
    return result


def _moment(profile: Profile) -> tuple[int | str, ...]:
    date = profile.event.date
    return tuple(part for part in (date.start_month, date.start_day, date.time) if part is not None)


def _likeness(a: Profile, b: Profile, a_stems: frozenset[str], b_stems: frozenset[str], depth: int) -> float:
    """1 or more for one event. `depth` is how many of month, day and time the two are known to share."""
    if a.event.text == b.event.text or not _LIFE_EVENTS.isdisjoint(set(a.event.traits) & set(b.event.traits)):
        return 100.0
    shared, shorter = len(a_stems & b_stems), max(1, min(len(a_stems), len(b_stems)))
    summary = a.is_summary or b.is_summary
    if depth >= 2 and summary:
        return 1 + shared / shorter if shared or "infobox" in (a.event.origin, b.event.origin) else 0.0
    if shared < min(2, shorter):
        return 0.0
    needed = 0.3 if summary or depth >= 2 else 0.5
    return shared / shorter / needed
