"""Gives each event of an analysis its score."""

from collections import Counter
from math import log

from yearline_models.events.event import Analysis, Event
from yearline_models.scoring.areas import infer_area
from yearline_models.scoring.config import Area, ScoringConfig
from yearline_models.scoring.cues import load_cues
from yearline_models.scoring.paper import best_cue, is_dated, random_score
from yearline_models.selection.candidate import SCORE_UNIT, Candidate, Scoring


class Scorer:
    def __init__(self, config: ScoringConfig) -> None:
        self._config = config

    def score(self, analysis: Analysis) -> Scoring:
        if self._config.method == "default":
            years = Counter(event.date.start_year for event in analysis.events)
            candidates = [
                _candidate(e, round(SCORE_UNIT * (1 + 0.3 * log(years[e.date.start_year]))))
                for e in analysis.events
            ]
        elif self._config.method == "random-dated":
            candidates = [_candidate(e, random_score(e)) for e in analysis.events if is_dated(e)]
        else:
            preferences = load_cues(self._config.cues)[self._area(analysis)]
            dated = filter(is_dated, analysis.events)
            candidates = [_candidate(e, round(SCORE_UNIT * best_cue(e, preferences)[0])) for e in dated]
        return Scoring(
            candidates=tuple(candidates),
            redirect=analysis.redirect,
            living_person=analysis.living_person,
            empty_reason=analysis.empty_reason,
        )

    def signals(self, analysis: Analysis) -> dict[str, tuple[str, ...]]:
        """What raised and lowered each event's score, in plain words, by key."""
        return {}

    def _area(self, analysis: Analysis) -> Area:
        return self._config.area or infer_area(analysis.title, analysis.categories, analysis.lead)


def _candidate(event: Event, score: int, repeats: str | None = None) -> Candidate:
    return Candidate(
        key=event.key,
        text=event.text,
        headline=event.headline,
        date=event.date,
        score=score,
        headings=event.headings,
        links=event.links,
        citations=event.citations,
        planned=event.planned,
        repeats=repeats,
    )
