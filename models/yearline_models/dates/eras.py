"""Which era a year without one is in, and whether a doubtful number is a year at all."""

from yearline_models.dates.point import Era, Point


class Eras:
    def __init__(self) -> None:
        self._years: list[int] = []

    def of(self, point: Point) -> Era | None:
        number = point.number or 0
        if point.era:
            if point.unit == "year":
                self._years.append(-number if point.era == "BC" else number)
            return point.era
        if (
            self._years
            and self._years[-1] < 0
            and abs(self._years[-1] + number) < 120
            and point.unit != "century"
        ):
            return "BC"
        if point.doubt == "strong" and not any(abs(year - number) < 60 for year in self._years[-8:]):
            return None
        self._years.append(number)
        return "AD"
