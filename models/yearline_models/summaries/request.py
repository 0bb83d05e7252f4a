"""What a summariser is given."""

from msgspec import Struct


class SummaryEvent(Struct, frozen=True):
    id: str
    year: int
    text: str
    score: float = 0.0
    date_label: str = ""  # for a text that does not name its own year


class SummaryInput(Struct, frozen=True):
    title: str
    events: tuple[SummaryEvent, ...]  # in date order
    sentences: int = 3
