"""How events are scored."""

from typing import Literal, get_args

from msgspec import Struct

from yearline_models.errors import InputError
from yearline_models.selection.config import Method, check_method

Area = Literal["places", "sciences", "inventions", "food-and-drink", "people", "wars", "general"]
AREAS: tuple[Area, ...] = get_args(Area)


class ScoringConfig(Struct, frozen=True):
    method: Method = "default"
    area: Area | None = None  # None infers it from the article
    cues: str | None = None  # a file made by `yearline train cues`
    weights: str | None = None  # a file made by `yearline train scorer`

    def __post_init__(self) -> None:
        check_method(self.method)
        if self.area is not None and self.area not in AREAS:
            raise InputError(f"there is no subject area {self.area!r}: use one of {', '.join(AREAS)}")
