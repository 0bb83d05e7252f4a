"""Server-sent events. A frame is encoded once and shared, and nobody ever waits for a reader."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from yearline_monitoring import gateway as metrics

BACKLOG_VERSIONS = 32
HEARTBEAT_S = 15.0
STALLED_S = 60.0

# Subscribers get whole versions. Live pages get only a pulse, and then fetch their own HTML.
Kind = Literal["versions", "pulses"]


class Frame(NamedTuple):
    version: int
    data: bytes


def version_frame(version: int, body: bytes) -> Frame:
    # JSON needs no raw line break, and one would end the field.
    return Frame(version, b"id: %d\ndata: %b\n\n" % (version, body.translate(None, b"\r\n")))


def pulse_frame(version: int, stamp: str) -> Frame:
    return Frame(version, f"data: {version}.{stamp}\n\n".encode())


class Inbox:
    def __init__(self, capacity: int) -> None:
        self.frames: deque[Frame] = deque(maxlen=capacity)
        self.stirred = asyncio.Event()
        self.closed = False

    def put(self, frame: Frame) -> None:
        self.frames.append(frame)
        self.stirred.set()

    def close(self) -> None:
        self.closed = True
        self.stirred.set()


class Subscribers:
    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._count = 0
        self._closed = False
        self._inboxes: dict[tuple[str, Kind], set[Inbox]] = {}

    @property
    def has_room(self) -> bool:
        return self._count < self._capacity and not self._closed

    @contextmanager
    def subscribe(self, key: str, kind: Kind) -> Iterator[Inbox]:
        inbox = Inbox(BACKLOG_VERSIONS if kind == "versions" else 1)
        inboxes = self._inboxes.setdefault((key, kind), set())
        inboxes.add(inbox)
        self._count += 1
        try:
            with metrics.SUBSCRIBERS.track_inprogress():
                yield inbox
        finally:
            self._count -= 1
            inboxes.remove(inbox)
            if not inboxes:
                del self._inboxes[key, kind]

    def send_version(self, key: str, version: int, body: bytes) -> None:
        if inboxes := self._inboxes.get((key, "versions")):
            frame = version_frame(version, body)
            metrics.SKIPPED_VERSIONS.inc(sum(len(inbox.frames) == BACKLOG_VERSIONS for inbox in inboxes))
            for inbox in inboxes:
                inbox.put(frame)

    def send_pulse(self, key: str, version: int, stamp: str) -> None:
        frame = pulse_frame(version, stamp)
        for inbox in self._inboxes.get((key, "pulses"), ()):
            inbox.put(frame)

    def drop_versions(self, key: str, *, below: int) -> None:
        """Take back what slow readers have not been sent yet."""
        for inbox in self._inboxes.get((key, "versions"), ()):
            while inbox.frames and inbox.frames[0].version < below:
                inbox.frames.popleft()

    def close(self) -> None:
        self._closed = True
        for inboxes in self._inboxes.values():
            for inbox in inboxes:
                inbox.close()


class EventStream(Response):
    """The current frame, if it is above `after`, and then each new one."""

    def __init__(
        self,
        subscribers: Subscribers,
        key: str,
        kind: Kind,
        current: Callable[[], Frame | None],
        after: int = -1,
    ) -> None:
        super().__init__()
        self._subscription = subscribers.subscribe(key, kind)
        self._current = current
        self._after = after

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [
            (b"content-type", b"text/event-stream; charset=utf-8"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        with self._subscription as inbox:
            # Nothing is awaited between subscribing and this, so no version can fall between the two.
            if frame := self._current():
                inbox.put(frame)
            watcher = asyncio.create_task(_close_on_disconnect(receive, inbox))
            try:
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                with suppress(TimeoutError):  # the server closes an unfinished response's connection
                    if not scope.get("head"):
                        await self._relay(inbox, send)
                    await _write(send, b"", more=False)
            finally:
                watcher.cancel()

    async def _relay(self, inbox: Inbox, send: Send) -> None:
        await _write(send, b"retry: 2000\n\n")
        while not inbox.closed:
            if inbox.frames:
                frame = inbox.frames.popleft()
                if frame.version > self._after:
                    await _write(send, frame.data)
                continue
            inbox.stirred.clear()
            try:
                async with asyncio.timeout(HEARTBEAT_S):
                    await inbox.stirred.wait()
            except TimeoutError:
                await _write(send, b":\n\n")  # proxies close a silent connection


async def _write(send: Send, data: bytes, *, more: bool = True) -> None:
    async with asyncio.timeout(STALLED_S):
        await send({"type": "http.response.body", "body": data, "more_body": more})


async def _close_on_disconnect(receive: Receive, inbox: Inbox) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    inbox.close()
