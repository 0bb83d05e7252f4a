"""Gives each event of an analysis its score."""

from collections import Counter
from math import log

from yearline_models.events.event import Analysis
from yearline_models.scoring.config import ScoringConfig
from yearline_models.selection.candidate import SCORE_UNIT, Candidate, Scoring


class Scorer:
    def __init__(self, config: ScoringConfig) -> None:
        self._config = config

    def score(self, analysis: Analysis) -> Scoring:
        years = Counter(event.date.start_year for event in analysis.events)
        candidates = tuple(
            Candidate(
                key=e.key, text=e.text, headline=e.headline, date=e.date, headings=e.headings,
                links=e.links, citations=e.citations, planned=e.planned,
                score=round(SCORE_UNIT * (1 + 0.3 * log(years[e.date.start_year]) + 0.5 * (not e.headings))),
            )
            for e in analysis.events
        )  # fmt: skip
        return Scoring(
            candidates=candidates,
            redirect=analysis.redirect,
            living_person=analysis.living_person,
            empty_reason=analysis.empty_reason,
        )

    def signals(self, analysis: Analysis) -> dict[str, tuple[str, ...]]:
        """What raised and lowered each event's score, in plain words, by key."""
        return {}
