"""The default method's score: a weighted sum of signals, the log-odds that people would list an event."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from yearline_models.cache import LruCache
from yearline_models.events.event import Analysis, Event
from yearline_models.scoring.headless import with_body_marked
from yearline_models.scoring.judgement import JUDGED_WEIGHTS
from yearline_models.scoring.profile import Profile, own_signals, profile_of
from yearline_models.scoring.repeats import group_tellings, join_life_events
from yearline_models.scoring.standing import standing_signals
from yearline_models.scoring.stems import stems_of
from yearline_models.scoring.tables import SHIPPED, read_table, write_table

_REMEMBERED_EVENTS = 10_000  # about 5 kB each

_HEADER = ("signal", "weight")


def load_weights(path: str | None) -> dict[str, float]:
    """The learned weights, from `path` or as shipped, with the judged ones added."""
    remedy = "make one with `yearline train scorer`"
    table = read_table(Path(path or SHIPPED / "weights.tsv"), _HEADER, remedy)
    learned = {name: weight for name, (weight,) in table.items()}
    return learned | {name: learned.get(name, 0.0) + weight for name, weight in JUDGED_WEIGHTS.items()}


def write_weights(path: Path, learned: Mapping[str, float], note: str) -> None:
    write_table(path, _HEADER, {name: (weight,) for name, weight in learned.items()}, note)


class Assessment(Struct, frozen=True):
    """Each field has one value for each event, in the article's order."""

    profiles: Sequence[Profile]
    leaders: Sequence[int]  # the index of the telling that stands for the same event
    standing: Mapping[str, Sequence[float]]
    scores: Sequence[float]

    def signals(self, index: int) -> dict[str, float]:
        standing = {name: float(values[index]) for name, values in self.standing.items() if values[index]}
        return own_signals(self.profiles[index]) | standing


class Assessor:
    """Remembers what each event is worth alone, and how each year's tellings group."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self.weights = weights
        self._alone: LruCache[str, tuple[Profile, float]] = LruCache(_REMEMBERED_EVENTS)
        self._groups: LruCache[tuple[str, int], tuple[list[Profile], list[int]]] = LruCache(
            _REMEMBERED_EVENTS
        )

    def assess(self, analysis: Analysis) -> Assessment:
        analysis = with_body_marked(analysis)
        alone = [self._assess_alone(event) for event in analysis.events]
        profiles, scores = [profile for profile, _ in alone], [score for _, score in alone]
        leaders = self._leaders(analysis.title, profiles)
        standing = standing_signals(analysis, profiles, leaders)
        for name, values in standing.items():
            weight = self.weights.get(name, 0.0)
            scores = [score + weight * value for score, value in zip(scores, values, strict=True)]
        return Assessment(profiles, leaders, standing, scores)

    def _assess_alone(self, event: Event) -> tuple[Profile, float]:
        known = self._alone.get(event.key)
        # A key covers the date and the text, but not the headings, links or citations.
        if known is None or known[0].event != event:
            profile = profile_of(event)
            signals = own_signals(profile).items()
            known = (profile, sum(self.weights.get(name, 0.0) * value for name, value in signals))
            self._alone.put(event.key, known)
        return known

    def _leaders(self, title: str, profiles: Sequence[Profile]) -> list[int]:
        years = defaultdict(list)
        for index, profile in enumerate(profiles):
            years[profile.event.date.start_year].append(index)
        leaders = list(range(len(profiles)))
        for year, indices in years.items():
            if len(indices) == 1:
                continue
            members = [profiles[index] for index in indices]
            known = self._groups.get((title, year))
            if known is None or known[0] != members:
                known = (members, group_tellings(members, stems_of(title)))
                self._groups.put((title, year), known, len(members))
            for index, leader in zip(indices, known[1], strict=True):
                leaders[index] = indices[leader]
        return join_life_events(profiles, leaders)
