"""The summariser that workers and commands use."""

from collections import Counter
from collections.abc import Sequence

from yearline_models.summaries.config import SummariserConfig
from yearline_models.summaries.request import SummaryInput
from yearline_models.timeline import Summary

COUNTS = ("summaries_mts", "summaries_mixed", "summaries_extractive", "sentences_replaced", "oom_halvings")


class Summariser:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self.description = "extractive"

    def summarise(self, batch: Sequence[SummaryInput]) -> list[Summary | None]:
        """One summary for each input; None where no event can be told."""
        return [self._extract(request) for request in batch]

    def take_counts(self) -> dict[str, int]:
        """What happened since the last call, under every name in `COUNTS`."""
        counts, self._counts = self._counts, Counter()
        return {name: counts[name] for name in COUNTS}

    def gpu_memory_bytes(self) -> int:
        return 0

    def _extract(self, request: SummaryInput) -> Summary | None:
        events = request.events
        count = min(request.sentences, len(events))
        if not count:
            return None
        parts = [events[i * len(events) // count : (i + 1) * len(events) // count] for i in range(count)]
        told = [max(part, key=lambda event: event.score) for part in parts]
        self._counts["summaries_extractive"] += 1
        return Summary(" ".join(event.text for event in told), "extractive", tuple(e.id for e in told))


def load_summariser(config: SummariserConfig) -> Summariser:
    return Summariser()
