"""Finds the tellings of one event: the lead and the infobox repeat the body, and sections each other."""

from collections import defaultdict
from collections.abc import Sequence

from yearline_models.scoring.profile import FOUNDING, Profile

_LIFE_EVENTS = frozenset({"birth", "death"})
_MOST_COMPARED = 60  # so that thousands of events in one year cost linear time
_CERTAIN = 10.0


def group_tellings(profiles: Sequence[Profile], title_stems: frozenset[str]) -> list[int]:
    """For each event of one year, the index of the telling that stands for it, which may be its own.

    The most exactly dated tellings come first, and each later one joins the likest whose date lies
    within its own. It is compared with an event's first telling and its summaries alone, or a chain
    of likenesses would merge different events.
    """
    within: dict[tuple[int | str, ...], list[int]] = defaultdict(list)
    leaders = list(range(len(profiles)))
    stems = [profile.stems - title_stems for profile in profiles]

    def turn(index: int) -> tuple[int, bool, bool]:
        profile = profiles[index]
        return -len(profile.moment), profile.event.origin == "infobox", profile.is_summary

    for index in sorted(range(len(profiles)), key=turn):
        profile, best = profiles[index], 0.0
        for other in within[profile.moment][:_MOST_COMPARED]:
            if stems[index].isdisjoint(stems[other]) and profile.occasion != FOUNDING:
                continue
            likeness = _likeness(profile, profiles[other], stems[index], stems[other])
            if likeness >= 1 and likeness > best:
                leaders[index], best = leaders[other], likeness
        if leaders[index] == index or profile.is_summary:
            for depth in range(len(profile.moment) + 1):
                within[profile.moment[:depth]].append(index)
    return leaders


def _likeness(a: Profile, b: Profile, a_stems: frozenset[str], b_stems: frozenset[str]) -> float:
    """1 or more for one event."""
    same_place = a.event.headings == b.event.headings and a.event.origin == b.event.origin
    if a.occasion and a.occasion == b.occasion and not same_place:
        return _CERTAIN
    if a_stems.isdisjoint(b_stems):
        return 0.0
    shared, shorter = len(a_stems & b_stems), min(len(a_stems), len(b_stems))
    same_verb = not a.verbs.isdisjoint(b.verbs)
    # One day seldom holds two events of a subject, so on a shared day less likeness will do.
    same_day = len(a.moment) >= 2
    if shared < (1 if same_verb and (same_day or shorter <= 2) else 2) and a_stems != b_stems:
        return 0.0
    needed = 0.4 if a.is_summary or b.is_summary else 0.55
    if same_place:
        needed = 0.9  # a section seldom repeats itself, and a list's items are often alike
    needed -= 0.15 * (same_day + same_verb)
    return shared / shorter / needed


def join_life_events(profiles: Sequence[Profile], leaders: list[int]) -> list[int]:
    """The subject is born once and dies once, even where the article gives two dates."""
    for trait in sorted(_LIFE_EVENTS):
        groups = [leaders[index] for index, profile in enumerate(profiles) if trait in profile.event.traits]
        if len(joined := set(groups)) > 1:
            leaders = [groups[0] if leader in joined else leader for leader in leaders]
    return leaders
