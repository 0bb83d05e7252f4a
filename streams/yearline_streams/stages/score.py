"""Score: events become candidates."""

from msgspec import Raw

from yearline_models.cache import LruCache, digest
from yearline_models.events.event import Analysis
from yearline_models.scoring.config import ScoringConfig
from yearline_models.scoring.scorer import Scorer
from yearline_streams.codec import decode_part, encode
from yearline_streams.records import Scored, ScoreInput, Tagged
from yearline_streams.stages.step import Output, Step
from yearline_streams.topics import Topic

SCORINGS_BYTES = 32 * 1024 * 1024


class ScoreStage:
    """Keeps caches only: the output depends on the record alone."""

    def __init__(self, config: ScoringConfig) -> None:
        self.scorer = Scorer(config)
        self._by_analysis: LruCache[str, tuple[str, Raw]] = LruCache(SCORINGS_BYTES)

    def step(self, record: ScoreInput) -> Step[None]:
        if not isinstance(record, Tagged):
            return Step(None, [Output(Topic.SCORED, record)])
        known = self._by_analysis.get(record.digest)
        if known is None:
            data = encode(self.scorer.score(decode_part(record.analysis, Analysis)))
            known = (digest(data), Raw(data))
            self._by_analysis.put(record.digest, known, len(data))
        scored = Scored(**record.about_revision(), digest=known[0], scoring=known[1])
        return Step(None, [Output(Topic.SCORED, scored)])
