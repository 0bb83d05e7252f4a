"""Settings of the publish stage."""

from msgspec import Struct


class PublishConfig(Struct, frozen=True, kw_only=True):
    hold: bool = True
    summaries: bool = True
    summary_sentences: int = 3
    # Multiplies every wait of the hold: 2 is twice as patient.
    hold_scale: float = 1.0
