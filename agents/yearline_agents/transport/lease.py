"""A worker's right to write, which lasts as long as the broker must still count it as a member."""

import asyncio
import time
from collections.abc import Callable

from yearline_models.errors import SetupError

_SAFE_SHARE = 0.8  # of the session timeout; the rest is for the write to arrive
_RENEWAL_WAIT_S = 60.0


class Lease:
    """Kafka does not fence a worker that has lost its partitions.

    One that was paused or cut off would write old state and old versions over its successor's.
    """

    def __init__(self, session_timeout_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._length_s = session_timeout_s * _SAFE_SHARE
        self.clock = clock
        self._until = 0.0
        self._expelled = False

    def renew(self, asked_at: float) -> None:
        """The broker answered a request of `asked_at`, so it keeps this member for a session from then."""
        self._until = max(self._until, asked_at + self._length_s)

    def expel(self) -> None:
        self._expelled = True

    def rejoin(self) -> None:
        """Nothing of the last membership is in hand, and a new one begins."""
        self._expelled = False
        self.renew(self.clock())

    async def hold(self) -> None:
        """Return when it is safe to write, at once as a rule."""
        deadline = self.clock() + _RENEWAL_WAIT_S
        while self._expelled or self.clock() > self._until:
            if self._expelled or self.clock() > deadline:
                raise SetupError(
                    "this worker was paused or cut off for longer than --session-timeout, and its "
                    "partitions may be another's: start it again"
                )
            await asyncio.sleep(0.05)
