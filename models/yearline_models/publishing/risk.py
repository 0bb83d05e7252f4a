"""What each sign weighs, and the wait that a sum of them earns.

The weights began as a logistic regression of exact reverts on two real histories, and were rounded and
adjusted on the same two with `benchmarks.hold`. Those of rare signs are set by the harm that a wrong entry
would do. The names are shown to editors, and are kept in state.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta

POINTS = {
    # Who made the edit.
    "anonymous editor": 6,
    "new account": 4,
    "new to the article": 2,
    "often reverted": 2,
    "just reverted": 2,
    "regular editor": -1,
    "established account": -1,
    "bot": -2,
    "steady run of edits": -1,
    # How it was made.
    "no edit summary": 1,
    "stock edit summary": 1,
    "fluent edit summary": -1,
    "large removal": 3,
    "blanking": 6,
    "revert": 1,
    "edit war": 3,
    "article under attack": 1,
    "calm article": -2,
    "redirect": 6,
    "hidden revision": 8,
    "follows a rejected change": 8,
    # What it says.
    "living person": 1,
    "changed date": 1,
    "no citation": 1,
    "uncited new claim": 2,
    "death or allegation": 5,
    "abusive language": 6,
}

# An edit is reverted as a whole, so these cast doubt on all that it does, in whichever entry they stand.
TAINTING = frozenset({"death or allegation", "abusive language"})

SHORT_WAIT = timedelta(minutes=10)
FEWEST_POINTS = -2
# The wait for each sum of points from the fewest up. It leaps where reverts stop being rare, because
# the slow ones take hours; from there each point adds six hours, up to three days.
WAITS = (
    *(timedelta(minutes=minutes) for minutes in (2, 3, 4, 6, 8, 10, 180)),
    *(timedelta(hours=hours) for hours in range(6, 73, 6)),
)


def wait(signs: Collection[str]) -> timedelta:
    # Nothing speaks for an editor who could be anyone.
    points = sum(
        POINTS.get(sign, 0) for sign in (risks(signs) if "anonymous editor" in signs else set(signs))
    )
    return WAITS[min(max(points - FEWEST_POINTS, 0), len(WAITS) - 1)]


def risks(signs: Iterable[str]) -> tuple[str, ...]:
    """The signs that speak against a change, the weightiest first."""
    against = [sign for sign in dict.fromkeys(signs) if POINTS.get(sign, 0) > 0]
    return tuple(sorted(against, key=lambda sign: -POINTS[sign]))
